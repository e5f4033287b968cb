#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include "core/text.h"
#include "gpu/device.h"
#include "gpu/platform.h"

// Emscripten asks the adapter itself, where browsers no longer say.
EM_JS(bool, isFallbackAdapter, (WGPUAdapter adapter), { return WebGPU.mgrAdapter.get(adapter).info.isFallbackAdapter; })

namespace aleph::gpu {
namespace {

/// Takes back what was handed to a callback.
template <typename Value>
std::unique_ptr<Value> reclaim(void* closure) {
  return std::unique_ptr<Value>(static_cast<Value*>(closure));
}

struct Request {
  Connection connection;
  std::function<void(std::unique_ptr<Device>, std::string)> done;
};

WGPULimits limitsOf(WGPUAdapter adapter) {
  WGPUSupportedLimits supported{};
  wgpuAdapterGetLimits(adapter, &supported);
  return supported.limits;
}

AdapterInfo describe(WGPUAdapter adapter) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  const std::string name(trim(std::string(info.vendor) + " " + info.architecture));
  AdapterInfo described = platform::abilitiesOf(adapter, limitsOf(adapter));
  described.name = name.empty() ? "an unnamed adapter" : name;
  described.driver = *info.description != 0 ? info.description : "the browser's WebGPU";
  described.software = isFallbackAdapter(adapter);
  wgpuAdapterInfoFreeMembers(info);
  return described;
}

void onError(WGPUErrorType type, const char* message, void* ledger) {
  static_cast<Ledger*>(ledger)->report(type, message);
}

void onDevice(WGPURequestDeviceStatus, WGPUDevice device, const char* message, void* closure) {
  const auto request = reclaim<Request>(closure);
  if (device == nullptr) return request->done(nullptr, message);
  request->connection.device = {device, [](WGPUDevice old) {
                                  wgpuDeviceDestroy(old);
                                  wgpuDeviceRelease(old);
                                }};
  wgpuDeviceSetUncapturedErrorCallback(device, onError, request->connection.ledger.get());
  request->done(std::make_unique<Device>(std::move(request->connection)), "");
}

void onAdapter(WGPURequestAdapterStatus, WGPUAdapter adapter, const char* message, void* closure) {
  auto request = reclaim<Request>(closure);
  if (adapter == nullptr) return request->done(nullptr, message);
  Connection& connection = request->connection;
  connection.adapter = own(adapter, wgpuAdapterRelease);
  connection.info = describe(adapter);

  const WGPURequiredLimits limits{.limits = platform::largestSizes(limitsOf(adapter))};
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  WGPUDeviceDescriptor descriptor{};
  descriptor.requiredLimits = &limits;
  descriptor.requiredFeatures = &timestamps;
  descriptor.requiredFeatureCount = connection.info.timesPasses ? 1 : 0;
  // Every device is lost in the end, and reports no error after that. So this keeps the ledger for `onError` too.
  descriptor.deviceLostUserdata = new std::shared_ptr(connection.ledger);
  descriptor.deviceLostCallback = [](WGPUDeviceLostReason, const char*, void* ledger) {
    (*reclaim<std::shared_ptr<Ledger>>(ledger))->lost = true;
  };
  wgpuAdapterRequestDevice(adapter, &descriptor, onDevice, request.release());
}

}  // namespace

void Device::request(std::function<void(std::unique_ptr<Device>, std::string)> done) {
  auto* request = new Request{.done = std::move(done)};
  request->connection.instance = own(wgpuCreateInstance(nullptr), wgpuInstanceRelease);
  WGPURequestAdapterOptions options{};
  options.powerPreference = WGPUPowerPreference_HighPerformance;
  wgpuInstanceRequestAdapter(request->connection.instance.get(), &options, onAdapter, request);
}

void Device::poll() {}

double platform::nanosecondsPerTick(WGPUQueue /*queue*/) { return 1; }

// A buffer that is only released keeps its memory until the garbage collector comes by. Commands that are being
// recorded may still use it, so it is destroyed after this frame.
void platform::releaseBuffer(WGPUBuffer buffer) {
  const auto destroy = [](void* old) {
    wgpuBufferDestroy(static_cast<WGPUBuffer>(old));
    wgpuBufferRelease(static_cast<WGPUBuffer>(old));
  };
  emscripten_async_call(destroy, buffer, 0);
}

void platform::mapForReading(WGPUBuffer buffer, size_t size, std::function<void(bool)> done) {
  using Done = decltype(done);
  const auto callback = [](WGPUBufferMapAsyncStatus status, void* closure) {
    (*reclaim<Done>(closure))(status == WGPUBufferMapAsyncStatus_Success);
  };
  wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size, callback, new Done(std::move(done)));
}

void platform::whenWorkIsDone(WGPUQueue queue, std::function<void()> done) {
  using Done = decltype(done);
  const auto callback = [](WGPUQueueWorkDoneStatus, void* closure) { (*reclaim<Done>(closure))(); };
  wgpuQueueOnSubmittedWorkDone(queue, callback, new Done(std::move(done)));
}

}  // namespace aleph::gpu

#endif
