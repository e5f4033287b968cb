#ifndef __EMSCRIPTEN__

#include <wgpu.h>

#include <cstdlib>
#include <filesystem>

#include "gpu/device.h"
#include "gpu/platform.h"

namespace aleph::gpu {
namespace {

std::string toString(WGPUStringView view) { return view.data == nullptr ? "" : std::string(view.data, view.length); }

WGPULimits limitsOf(WGPUAdapter adapter) {
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  return limits;
}

AdapterInfo describe(WGPUAdapter adapter) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  AdapterInfo described = platform::abilitiesOf(adapter, limitsOf(adapter));
  described.name = toString(info.device);
  described.driver = toString(info.description);
  described.software = info.adapterType == WGPUAdapterType_CPU;
  wgpuAdapterInfoFreeMembers(info);
  return described;
}

Connection findAdapter() {
  WGPUInstanceExtras extras{};
  extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
  extras.backends = WGPUInstanceBackend_Primary;
  WGPUInstanceDescriptor descriptor{};
  descriptor.nextInChain = &extras.chain;
  Connection connection;
  connection.instance = own(wgpuCreateInstance(&descriptor), wgpuInstanceRelease);

  WGPURequestAdapterOptions options{};
  options.featureLevel = WGPUFeatureLevel_Core;
  options.powerPreference = WGPUPowerPreference_HighPerformance;
  WGPURequestAdapterCallbackInfo callback{};
  callback.mode = WGPUCallbackMode_AllowSpontaneous;
  callback.userdata1 = &connection;
  callback.callback = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void* target, void*) {
    static_cast<Connection*>(target)->adapter = own(adapter, wgpuAdapterRelease);
  };
  wgpuInstanceRequestAdapter(connection.instance.get(), &options, callback);
  if (connection.adapter) connection.info = describe(connection.adapter.get());
  return connection;
}

/// The Vulkan loader prefers the system's software driver, which is slower than the one that we build with.
bool chooseOurLavapipe() {
  for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"}) {
    if (std::getenv(variable) != nullptr) return false;
  }
  std::error_code ignored;
  const auto packaged =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "../share/vulkan/icd.d/lavapipe.json";
  const std::filesystem::path driver = std::filesystem::exists(packaged, ignored) ? packaged : ALEPH_LAVAPIPE;
  return std::filesystem::exists(driver, ignored) && setenv("VK_DRIVER_FILES", driver.c_str(), 1) == 0;
}

WGPUDeviceDescriptor reportingTo(Ledger& ledger) {
  WGPUDeviceDescriptor descriptor{};
  descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
  descriptor.deviceLostCallbackInfo.userdata1 = &ledger;
  descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView, void* target,
                                                  void*) { static_cast<Ledger*>(target)->lost = true; };
  descriptor.uncapturedErrorCallbackInfo.userdata1 = &ledger;
  descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message,
                                                       void* target, void*) {
    static_cast<Ledger*>(target)->report(type, toString(message));
  };
  return descriptor;
}

/// Returns why it failed, if it did.
std::string openDevice(Connection& connection) {
  WGPULimits limits = platform::largestSizes(limitsOf(connection.adapter.get()));
  limits.nextInChain = nullptr;
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  WGPUDeviceDescriptor descriptor = reportingTo(*connection.ledger);
  descriptor.requiredLimits = &limits;
  descriptor.requiredFeatures = &timestamps;
  descriptor.requiredFeatureCount = connection.info.timesPasses ? 1 : 0;

  std::string failure;
  WGPURequestDeviceCallbackInfo callback{};
  callback.mode = WGPUCallbackMode_AllowSpontaneous;
  callback.userdata1 = &connection;
  callback.userdata2 = &failure;
  callback.callback = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* target, void* why) {
    auto& opened = *static_cast<Connection*>(target);
    *static_cast<std::string*>(why) = toString(message);
    // The device's callbacks write to the ledger, so the device keeps it alive.
    if (device != nullptr)
      opened.device = {device, [ledger = opened.ledger](WGPUDevice old) { wgpuDeviceRelease(old); }};
  };
  wgpuAdapterRequestDevice(connection.adapter.get(), &descriptor, callback);
  return failure;
}

}  // namespace

void Device::request(std::function<void(std::unique_ptr<Device>, std::string)> done) {
  Connection connection = findAdapter();
  if ((!connection.adapter || connection.info.software) && chooseOurLavapipe()) connection = findAdapter();
  const std::string failure =
      connection.adapter ? openDevice(connection) : "found no GPU adapter; install a Vulkan driver or Mesa's lavapipe";
  const auto report = std::move(done);
  report(connection.device ? std::make_unique<Device>(std::move(connection)) : nullptr, failure);
}

void Device::poll() {
  if (!ledger().lost) wgpuDevicePoll(raw(), 0, nullptr);
}

void Device::finish() {
  if (!ledger().lost) wgpuDevicePoll(raw(), 1, nullptr);
}

double platform::nanosecondsPerTick(WGPUQueue queue) { return wgpuQueueGetTimestampPeriod(queue); }

void platform::releaseBuffer(WGPUBuffer buffer) { wgpuBufferRelease(buffer); }

void platform::mapForReading(WGPUBuffer buffer, size_t size, std::function<void(bool)> done) {
  using Done = decltype(done);
  WGPUBufferMapCallbackInfo callback{};
  callback.mode = WGPUCallbackMode_AllowProcessEvents;
  callback.userdata1 = new Done(std::move(done));
  callback.callback = [](WGPUMapAsyncStatus status, WGPUStringView, void* closure, void*) {
    (*std::unique_ptr<Done>(static_cast<Done*>(closure)))(status == WGPUMapAsyncStatus_Success);
  };
  wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size, callback);
}

void platform::whenWorkIsDone(WGPUQueue queue, std::function<void()> done) {
  using Done = decltype(done);
  WGPUQueueWorkDoneCallbackInfo callback{};
  callback.mode = WGPUCallbackMode_AllowProcessEvents;
  callback.userdata1 = new Done(std::move(done));
  callback.callback = [](WGPUQueueWorkDoneStatus, void* closure, void*) {
    (*std::unique_ptr<Done>(static_cast<Done*>(closure)))();
  };
  wgpuQueueOnSubmittedWorkDone(queue, callback);
}

}  // namespace aleph::gpu

#endif
