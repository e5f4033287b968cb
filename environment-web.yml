# The WebAssembly compiler. It brings its own clang, so it lives apart, in .env/web.
name: aleph-web
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=4.0.9
