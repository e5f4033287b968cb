#include "geometry/mesh_builder.h"

#include <array>

namespace aleph::geometry {
namespace {

constexpr vec3 kUp{0, 1, 0};

template <typename Vector>
float angleBetween(Vector from, Vector to) {
  return std::acos(std::clamp(glm::dot(glm::normalize(from), glm::normalize(to)), -1.0f, 1.0f));
}

/// The way the pen moves at a point. A long piece outweighs a short one, so that a flat face stays flat.
vec2 headingAt(std::span<const vec2> run, size_t index) {
  return run[std::min(index + 1, run.size() - 1)] - run[index == 0 ? 0 : index - 1];
}

std::vector<float> metresAlong(std::span<const vec2> run) {
  std::vector<float> metres{0};
  for (size_t index = 1; index < run.size(); ++index) {
    metres.push_back(metres.back() + glm::distance(run[index - 1], run[index]));
  }
  return metres;
}

float bendOf(std::span<const Station> path) {
  float bend = 0;
  for (size_t index = 1; index < path.size(); ++index) bend += angleBetween(path[index - 1].along, path[index].along);
  return bend;
}

/// -1 at the start of a row, 1 at its end, and 0 between.
float outwardAt(size_t index, size_t count) { return index == 0 ? -1 : (index + 1 == count ? 1 : 0); }

/// From the slope of the texture across each triangle (Lengyel, 2001).
void addTangents(Mesh& mesh) {
  std::vector<vec3> alongU(mesh.vertices.size());
  std::vector<vec3> alongV(mesh.vertices.size());
  for (size_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
    const Vertex& first = mesh.corner(triangle, 0);
    const vec3 edgeB = mesh.corner(triangle, 1).position - first.position;
    const vec3 edgeC = mesh.corner(triangle, 2).position - first.position;
    const vec2 stepB = mesh.corner(triangle, 1).uv - first.uv;
    const vec2 stepC = mesh.corner(triangle, 2).uv - first.uv;
    const float winding = glm::sign(stepB.x * stepC.y - stepC.x * stepB.y);
    for (const uint32_t index : std::span(mesh.indices).subspan(3 * triangle, 3)) {
      alongU[index] += winding * (edgeB * stepC.y - edgeC * stepB.y);
      alongV[index] += winding * (edgeC * stepB.x - edgeB * stepC.x);
    }
  }
  for (size_t index = 0; index < mesh.vertices.size(); ++index) {
    Vertex& vertex = mesh.vertices[index];
    vec3 tangent = alongU[index] - vertex.normal * glm::dot(vertex.normal, alongU[index]);
    if (glm::length(tangent) == 0)
      tangent = glm::cross(vertex.normal, std::abs(vertex.normal.y) < 0.5f ? kUp : vec3(1, 0, 0));
    const float side = glm::dot(glm::cross(vertex.normal, tangent), alongV[index]) < 0 ? -1 : 1;
    vertex.tangent = vec4(glm::normalize(tangent), side);
  }
}

}  // namespace

void MeshBuilder::sweep(const Finish& finish, const Profile& profile, std::span<const Station> path) {
  for (const std::span<const vec2> run : profile.smoothRuns()) sweepRun(finish, run, path);
}

void MeshBuilder::mould(const Finish& finish, const Profile& profile, const std::vector<vec3>& corners, Ends ends,
                        vec3 normal) {
  const size_t count = corners.size();
  const auto alongFrom = [&](size_t from) {
    return glm::normalize(corners[(from + 1) % count] - corners[from % count]);
  };
  const auto mitreAt = [&](size_t corner) {
    const bool squared = ends == Ends::Square;
    const vec3 before = alongFrom(squared && corner == 0 ? 0 : corner + count - 1);
    const vec3 after = squared && corner == count - 1 ? before : alongFrom(corner);
    return glm::cross(before + after, normal) / (1 + glm::dot(before, after));
  };
  const size_t guides = ends == Ends::Mitred ? 1 : 0;
  for (size_t from = guides; from < (ends == Ends::Joined ? count : count - 1 - guides); ++from) {
    const vec3 along = alongFrom(from);
    const auto stationAt = [&](size_t corner) {
      return Station{corners[corner], mitreAt(corner), normal, along, glm::dot(corners[corner], along)};
    };
    sweep(finish, profile, std::array{stationAt(from), stationAt((from + 1) % count)});
  }
}

void MeshBuilder::bend(const Finish& finish, const Profile& profile, const Profile& curve, vec3 origin, vec3 across) {
  const std::vector<vec2>& points = curve.points();
  const std::vector<float> metres = metresAlong(points);
  const vec3 normal = glm::cross(across, kUp);
  std::vector<Station> path;
  for (const size_t index : simplify(points, tolerance_)) {
    const vec2 heading = glm::normalize(headingAt(points, index));
    const vec3 along = heading.x * across + heading.y * kUp;
    path.push_back({origin + points[index].x * across + points[index].y * kUp, glm::cross(along, normal), normal, along,
                    metres[index] - metres.back() / 2});
  }
  sweep(finish, profile, path);
}

void MeshBuilder::turn(const Finish& finish, const Profile& profile, vec3 base, float angleDegrees) {
  constexpr float kWidestSideRadians = kPi / 2;
  const float angle = radians(angleDegrees);
  const float radius = std::ranges::max(profile.points(), {}, [](vec2 point) { return point.x; }).x;
  const float sideAngle = std::min(kWidestSideRadians, 2 * std::acos(saturate(1 - tolerance_ / radius)));
  const int sides = static_cast<int>(std::ceil(angle / sideAngle));
  std::vector<Station> path;
  for (int side = 0; side <= sides; ++side) {
    const float bearing = angle * (static_cast<float>(side) / sides - 0.5f);
    const vec3 out(std::sin(bearing), 0, std::cos(bearing));
    path.push_back({base, out, kUp, {out.z, 0, -out.x}, bearing * radius});
  }
  sweep(finish, profile, path);
}

void MeshBuilder::sweepRun(const Finish& finish, std::span<const vec2> run, std::span<const Station> path) {
  constexpr float kMostStrayRadii = 0.35f;  // Keeps a thin rod from going flat.
  const std::vector<float> metres = metresAlong(run);
  float runBend = 0;
  for (size_t index = 1; index < run.size(); ++index) {
    runBend += angleBetween(headingAt(run, index - 1), headingAt(run, index));
  }
  Finish laid = finish;
  if (finish.fitted) laid.repeatsPerMetre[finish.crosswise ? 0 : 1] /= metres.back();

  const size_t first = mesh_.vertices.size();
  const std::vector<size_t> kept = simplify(run, std::min(tolerance_, kMostStrayRadii * metres.back() / runBend));
  for (const size_t index : kept) {
    const vec2 heading = headingAt(run, index);
    const vec2 point = run[index] + glm::normalize(heading) * (overlap_ * outwardAt(index, run.size()));
    for (size_t column = 0; const Station& station : path) {
      const vec3 offset =
          point.x * station.out + point.y * station.up + station.along * (overlap_ * outwardAt(column++, path.size()));
      const vec3 normal = glm::cross(station.along, heading.x * station.out + heading.y * station.up);
      addVertex(laid, station.origin + offset, normal,
                {station.metres + glm::dot(offset, station.along), metres[index]});
    }
  }
  for (size_t row = 0; row + 1 < kept.size(); ++row) {
    for (size_t column = 0; column + 1 < path.size(); ++column) {
      const size_t corner = first + row * path.size() + column;
      addTriangle(corner, corner + 1, corner + path.size() + 1);
      addTriangle(corner, corner + path.size() + 1, corner + path.size());
    }
  }
  closeChart(first, {bendOf(path), runBend});
}

void MeshBuilder::face(const Finish& finish, const std::vector<vec3>& corners) {
  vec3 normal{};
  for (size_t index = 2; index < corners.size(); ++index) {
    normal += Triangle{corners[0], corners[index - 1], corners[index]}.normal();
  }
  const vec3 level = glm::cross(kUp, glm::normalize(normal));
  const vec3 alongU = glm::length(level) > 0.01f ? glm::normalize(level) : vec3(1, 0, 0);
  const vec3 alongV = glm::cross(glm::normalize(normal), alongU);
  const size_t first = mesh_.vertices.size();
  const auto outwardFrom = [&](size_t from) {
    return glm::normalize(glm::cross(corners[(from + 1) % corners.size()] - corners[from % corners.size()], normal));
  };
  for (size_t index = 0; index < corners.size(); ++index) {
    const vec3 before = outwardFrom(index + corners.size() - 1), after = outwardFrom(index);
    const vec3 corner = corners[index] + (before + after) * (overlap_ / (1 + glm::dot(before, after)));
    addVertex(finish, corner, normal, {glm::dot(corner, alongU), glm::dot(corner, alongV)});
  }
  for (size_t index = 2; index < corners.size(); ++index) addTriangle(first, first + index - 1, first + index);
  closeChart(first, {});
}

void MeshBuilder::addVertex(const Finish& finish, vec3 position, vec3 normal, vec2 unfolded) {
  mesh_.vertices.push_back({
      .position = placement_.toOuter(position),
      .normal = placement_.rotate(glm::normalize(normal)),
      .uv = (finish.crosswise ? vec2(unfolded.y, unfolded.x) : unfolded) * finish.repeatsPerMetre + finish.shift,
      .lightUv = unfolded,
      .material = finish.material,
  });
  mesh_.bounds.add(mesh_.vertices.back().position);
}

void MeshBuilder::addTriangle(size_t a, size_t b, size_t c) {
  constexpr float kLeastWidthMetres = 1e-5f;  // A profile that touches its axis leaves slivers there.
  const Triangle triangle{mesh_.vertices[a].position, mesh_.vertices[b].position, mesh_.vertices[c].position};
  if (glm::length(triangle.normal()) <= kLeastWidthMetres * glm::distance(triangle.a, triangle.c)) return;
  for (const size_t index : {a, b, c}) mesh_.indices.push_back(static_cast<uint32_t>(index));
}

void MeshBuilder::closeChart(size_t firstVertex, vec2 bendRadians) {
  const auto vertices = std::span(mesh_.vertices).subspan(firstVertex);
  Box unfolded;
  for (const Vertex& vertex : vertices) unfolded.add(vec3(vertex.lightUv, 0));
  const vec2 metres(unfolded.size());
  for (Vertex& vertex : vertices) vertex.lightUv = (vertex.lightUv - vec2(unfolded.low)) / metres;
  const uint32_t firstIndex =
      mesh_.charts.empty() ? 0 : mesh_.charts.back().firstIndex + mesh_.charts.back().indexCount;
  mesh_.charts.push_back({firstIndex, static_cast<uint32_t>(mesh_.indices.size()) - firstIndex, metres, bendRadians});
}

Mesh MeshBuilder::finish() {
  addTangents(mesh_);
  return std::move(mesh_);
}

}  // namespace aleph::geometry
