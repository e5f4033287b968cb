#include "worlds/library/show/bindings.h"

#include "core/hash.h"
#include "worlds/library/model/materials.h"

namespace aleph::library {

Binding bindingOf(uint64_t hash) {
  constexpr vec3 kOxblood(0.16f, 0.02f, 0.016f);
  constexpr vec3 kCalf(0.22f, 0.095f, 0.035f);
  constexpr vec3 kChestnut(0.1f, 0.04f, 0.018f);
  constexpr vec3 kBottleGreen(0.022f, 0.075f, 0.042f);
  constexpr vec3 kNavy(0.02f, 0.042f, 0.11f);
  constexpr vec3 kBlack(0.022f, 0.018f, 0.018f);
  constexpr vec3 kVellum(0.42f, 0.33f, 0.2f);
  constexpr std::array kLeathers{kOxblood,  kOxblood,     kOxblood,     kCalf, kCalf, kCalf,  kChestnut,
                                 kChestnut, kBottleGreen, kBottleGreen, kNavy, kNavy, kBlack, kVellum};
  Random random(hash);
  Binding binding;
  binding.leather = kLeathers[random.below(kLeathers.size())];
  binding.leather = glm::mix(binding.leather, kCalf, 0.3f * square(random.unit()));  // Faded.
  binding.leather *= random.between(0.65f, 1.2f);
  const auto tooling = static_cast<int>(random.below(kToolings.x * kToolings.y));
  binding.tooling = vec2(ivec2(tooling % kToolings.x, tooling / kToolings.x)) / vec2(kToolings);
  binding.scale.x = random.between(0.94f, 0.99f);
  binding.scale.y = 1 - 0.17f * square(random.unit());
  binding.pushedIn = 0.025f * square(random.unit());
  return binding;
}

}  // namespace aleph::library
