#include "scene/model_shelf.h"

#include <fmt/format.h>

namespace aleph::scene {
namespace {

std::shared_ptr<const voxel::Model> fetch(const ModelOrder& order, DiskCache::Entry& entry, const Progress& progress) {
  if (const auto bytes = entry.take()) return std::make_shared<voxel::Model>(voxel::Model::fromBytes(*bytes));
  auto model = order.generate([&] { return progress.proceed(); });
  if (!model) return nullptr;
  entry.store(model->toBytes());
  return std::make_shared<voxel::Model>(std::move(*model));
}

}  // namespace

ModelOrder orderFor(const scenery::Specimen& specimen, int voxelsPerMetre, scenery::Season season) {
  return {fmt::format("{} {} of {:x}, part {}, {}, {} a metre", nameOf(specimen.kind), specimen.variant, specimen.seed,
                      static_cast<int>(specimen.part), season == scenery::Season::Winter ? "bare" : "in leaf",
                      voxelsPerMetre),
          [=](const scenery::Proceed& proceed) { return generate(specimen, voxelsPerMetre, season, proceed); }};
}

ModelShelf::ModelShelf(Streamer& streamer, DiskCache& cache, std::vector<ModelOrder> orders) : models_(orders.size()) {
  for (const ModelOrder& order : orders) entries_.push_back(cache.open(order.key));
  stream_ =
      streamer.open({[this, orders = std::move(orders), entries = entries_](StreamKey key, const Progress& progress) {
        return Adoption([this, key, model = fetch(orders[key.x], *entries[key.x], progress)] {
          models_[key.x] = model;
          ++held_;
        });
      }});
}

void ModelShelf::want(double distance) {
  for (int index = 0; index < total(); ++index) {
    if (!models_[index] && entries_[index]->arrived()) stream_->want({.x = index}, distance);
  }
}

}  // namespace aleph::scene
