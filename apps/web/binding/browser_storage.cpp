#include "web/binding/browser_storage.h"

#include <emscripten/bind.h>

namespace aleph::web {
namespace {

using emscripten::val;

// A coroutine outlives its caller, so it takes its parameters by value.
val then(val promise, std::function<void(const val&)> done) {  // NOLINT(performance-unnecessary-value-param)
  done(co_await promise);
  co_return val::undefined();
}

void thenReport(val promise, Storage::Done done) {
  then(std::move(promise), [done = std::move(done)](const val& succeeded) { done(succeeded.isTrue()); });
}

}  // namespace

val copyOut(std::string_view bytes) {
  const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), first));
}

void BrowserStorage::read(const std::string& name, std::function<void(std::optional<std::string>)> done) {
  then(store_.call<val>("read", name), [done = std::move(done)](const val& found) {
    if (found.isUndefined()) return done(std::nullopt);
    std::string bytes(found["length"].as<size_t>(), 0);
    val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<uint8_t*>(bytes.data()))).call<void>("set", found);
    done(std::move(bytes));
  });
}

void BrowserStorage::write(const std::string& name, std::string bytes, Done done) {
  thenReport(store_.call<val>("write", name, copyOut(bytes)), std::move(done));
}

void BrowserStorage::append(const std::string& name, uint64_t size, std::string bytes,
                            std::function<void(Appended)> done) {
  then(store_.call<val>("append", name, static_cast<double>(size), copyOut(bytes)),
       [done = std::move(done)](const val& said) {
         const auto outcome = said.as<std::string>();
         done(outcome == "whole" ? Appended::Whole : outcome == "conflict" ? Appended::Conflict : Appended::Failed);
       });
}

void BrowserStorage::remove(const std::string& name, Done done) {
  thenReport(store_.call<val>("remove", name), std::move(done));
}

void BrowserStorage::list(std::function<void(std::vector<StoredItem>)> done) {
  then(store_.call<val>("list"), [done = std::move(done)](const val& found) {
    std::vector<StoredItem> items;
    for (const val& item : found) {
      items.push_back({item["name"].as<std::string>(), static_cast<uint64_t>(item["bytes"].as<double>()),
                       static_cast<int64_t>(item["usedAt"].as<double>())});
    }
    done(std::move(items));
  });
}

}  // namespace aleph::web
