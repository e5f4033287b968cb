#include "app/diagnosis.h"

#include <fmt/format.h>
#include <hwy/highway.h>

namespace aleph::app {

std::vector<std::pair<std::string, std::string>> diagnose(const gpu::Device* device, const Platform& platform) {
  std::vector<std::pair<std::string, std::string>> rows;
  if (device == nullptr) {
    rows.emplace_back("adapter", "none");
  } else {
    const gpu::AdapterInfo& adapter = device->adapter();
    rows.emplace_back("adapter", fmt::format("{}, {}", adapter.name, adapter.software ? "software" : "hardware"));
    rows.emplace_back("driver", adapter.driver);
    rows.emplace_back("limits", fmt::format("storage bindings of {} MiB, textures of {} pixels a side",
                                            adapter.mostStorageBytes >> 20, adapter.mostTextureSide));
  }
  rows.emplace_back("threads", std::to_string(std::max(platform.cores, 1)));
  const int64_t targets = HWY_SUPPORTED_TARGETS & HWY_TARGETS;
  rows.emplace_back("instruction set", hwy::TargetName(targets & -targets));  // The lowest bit is the best.
  return rows;
}

}  // namespace aleph::app
