#pragma once

#include "app/app.h"
#include "catalogue/catalogue.h"
#include "core/folder_storage.h"

namespace aleph::cli {

int coreCount();

/// The app with what it needs of a desktop machine: a device and storage.
class Host {
 public:
  /// Says so on standard error where the adapter is a software one.
  explicit Host(const app::Place& place, std::span<const app::WorldKind> worlds = offeredWorlds());

  app::App& app() { return app_; }
  gpu::Device& device() { return *device_; }

  /// Throws if the GPU has reported an error.
  void checkDevice() const;
  /// Opens the same view on a new device.
  void replaceDevice();

 private:
  FolderStorage cache_;
  FolderStorage userData_;
  std::unique_ptr<gpu::Device> device_;
  app::App app_;
};

}  // namespace aleph::cli
