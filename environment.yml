# Everything that builds, tests and lints Aleph natively. `./run` makes it in .env/native.
name: aleph
channels: [conda-forge, nodefaults]
dependencies:
  # Build
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  # Graphics
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.341.0
  - mesa-lavapipe=26.2.3
  # Window
  - glfw=3.5.1
  - imgui=1.92.8
  - openal-soft=1.25.2
  - xorg-libx11=1.8.13
  - xorg-libxext=1.3.7
  - xorg-xorgproto=2025.1
  - font-ttf-ubuntu=0.83
  # Libraries
  - cli11=2.7.2
  - fmt=12.2.0
  - glm=1.0.3
  - icu=78.3
  - libhwy=1.4.0
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libutf8proc=2.11.3
  - nlohmann_json=3.12.0
  - taskflow=4.0.0
  - xxhash=0.8.3
  - zlib=1.3.2
  # Tests and linters
  - gtest=1.18.0
  - libvulkan-headers=1.4.341.0
  - clang-tools=22.1.0
  - clang-22=22.1.5
  - shellcheck=0.11.0
  - actionlint=1.7.12
  - nodejs=22.22.3
  # Benchmark peers
  - embree=4.4.1
  - gmp=6.3.0
