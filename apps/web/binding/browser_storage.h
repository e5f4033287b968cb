#pragma once

#include <emscripten/val.h>

#include "core/storage.h"

namespace aleph::web {

/// A copy that JavaScript owns, as a Uint8Array.
emscripten::val copyOut(std::string_view bytes);

/// Storage by way of a `Store` of src/storage.ts, whose promises never fail.
class BrowserStorage final : public Storage {
 public:
  explicit BrowserStorage(emscripten::val store) : store_(std::move(store)) {}

  void read(const std::string& name, std::function<void(std::optional<std::string>)> done) override;
  void write(const std::string& name, std::string bytes, Done done) override;
  void append(const std::string& name, uint64_t size, std::string bytes, std::function<void(Appended)> done) override;
  void remove(const std::string& name, Done done) override;
  void list(std::function<void(std::vector<StoredItem>)> done) override;
  void poll() override {}

 private:
  emscripten::val store_;
};

}  // namespace aleph::web
