#include "worlds/library/light/reflection.h"

#include "worlds/library/light/lamplight.h"
#include "worlds/library/textures/layers.h"

namespace aleph::library {
namespace {

/// The matte part of mesh.wgsl.
vec3 radianceOf(const Model& model, const Image& lightmap, const Strike& strike) {
  const geometry::Vertex& point = strike.point;
  const render::MeshMaterial& material = materials()[point.material];
  const Texel texel = texelOf(static_cast<Layer>(material.layer), glm::fract(point.uv));
  const ivec2 place(model.atlas().lightUv(model.atlas().tiles[strike.chart], point.lightUv) * vec2(lightmap.size));
  const Rgba baked = lightmap.at(place.x, place.y);
  vec3 light = kLamplight.bounce * square(baked.b / 255.0f) + kLamplight.ambient * (baked.a / 255.0f);
  for (const int half : {0, 1}) {
    const vec3 toLamp = lampOf(strike.cell.design(), half) - point.position;
    const float seen = (half == 0 ? baked.r : baked.g) / 255.0f;
    light += kLamplight.lamp * seen * saturate(glm::dot(point.normal, glm::normalize(toLamp))) /
             (glm::dot(toLamp, toLamp) + render::kLampSoftnessSquareMetres);
  }
  const vec3 colour = glm::mix(material.ground.colour, material.inlay.colour, saturate(texel.inlay)) * texel.shade;
  const float clarity = square(1 - square(saturate(strike.distance / kDarkAt.x)));
  return colour * (light + material.glow * kBrightestReflection) * clarity;
}

}  // namespace

Image bakeReflection(const Model& model, const Image& lightmap, int side, const Proceed& proceed) {
  const geometry::Placement mirror = facingCorner(kMirrorCorner);
  const vec3 centre = mirror.toOuter({0, kMirrorCentreHeight, 0.05f - kChamferApothem});
  const auto seenAt = [&](vec2 texel) {
    vec2 point = texel / static_cast<float>(side) * 2.0f - 1.0f;
    point /= std::max(glm::length(point), 1.0f);
    const vec3 direction = glm::normalize(vec3(2.0f * point, 1 - glm::dot(point, point)));
    const auto strike = model.trace(sampleOf(Design::Vestibule), {centre, mirror.rotate(direction)});
    return glm::sqrt((strike ? radianceOf(model, lightmap, *strike) : vec3(0)) / kBrightestReflection);
  };
  Image image{ivec2(side)};
  for (int y = 0; y < side && proceed(); ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y) = toRgba({(seenAt(vec2(x, y) + 0.25f) + seenAt(vec2(x, y) + 0.75f)) / 2.0f, 1});
    }
  }
  return image;
}

}  // namespace aleph::library
