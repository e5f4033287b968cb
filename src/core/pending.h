#pragma once

#include <optional>

#include "core/streaming.h"

namespace aleph {

/// One value that a worker makes, in turn with the pieces of the streams. Letting go of it cancels the work.
template <typename Value>
class Pending {
 public:
  /// `make` runs on a worker, so it owns all that it reads.
  Pending(Streamer& streamer, std::function<Value(const Progress&)> make)
      : stream_(streamer.open({[make = std::move(make), result = result_](StreamKey, const Progress& progress) {
          return Adoption([result, made = std::make_shared<Value>(make(progress))] { *result = std::move(*made); });
        }})) {}

  /// Call it each frame, as `Stream::want`. Null until the value has arrived.
  Value* poll(double distance) {
    stream_->want({}, distance);
    return *result_ ? &**result_ : nullptr;
  }

 private:
  std::shared_ptr<std::optional<Value>> result_ = std::make_shared<std::optional<Value>>();
  std::shared_ptr<Stream> stream_;
};

}  // namespace aleph
