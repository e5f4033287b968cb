#include "cli/host.h"

#include <fmt/format.h>

#include <stdexcept>
#include <thread>

namespace aleph::cli {
namespace {

std::unique_ptr<gpu::Device> openDevice() {
  std::unique_ptr<gpu::Device> device;
  gpu::Device::request([&](std::unique_ptr<gpu::Device> found, const std::string& failure) {
    if (!found) throw std::runtime_error(failure);
    device = std::move(found);
  });
  return device;
}

}  // namespace

int coreCount() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

Host::Host(const app::Place& place, std::span<const app::WorldKind> worlds)
    : cache_(place.options.has("cache-dir") ? place.options.text("cache-dir") : userCacheFolder(), Durability::Lazy),
      userData_(userDataFolder(), Durability::OnDisk),
      device_(openDevice()),
      app_(worlds, place, device_.get(), {.cores = coreCount(), .cache = &cache_, .userData = &userData_}) {
  static bool said = false;
  if (device_->adapter().software && !std::exchange(said, true)) {
    fmt::print(stderr, "aleph: found no GPU, so drawing in software with {}\n", device_->adapter().name);
  }
}

void Host::checkDevice() const {
  const gpu::Ledger& ledger = device_->ledger();
  if (!ledger.lost && !ledger.error.empty()) throw std::runtime_error("the GPU reported: " + ledger.error);
}

void Host::replaceDevice() {
  auto device = openDevice();
  app_.setDevice(device.get());
  device_ = std::move(device);
}

}  // namespace aleph::cli
