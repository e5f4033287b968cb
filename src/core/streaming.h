#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "core/jobs.h"

namespace aleph {

/// Names one piece of a world, such as a tile or a chunk.
struct StreamKey {
  int level = 0;
  int64_t x = 0;
  int64_t y = 0;
  int64_t z = 0;

  auto operator<=>(const StreamKey&) const = default;
};

/// A generator's line to the scheduler.
class Progress {
 public:
  Progress(JobPool& jobs, const std::atomic<bool>& cancelled) : jobs_(jobs), cancelled_(cancelled) {}

  /// Call every few milliseconds. Lets the frame's work go first, and says whether the piece is still wanted.
  bool proceed() const {
    jobs_.yieldToFrame();
    return !cancelled_;
  }

 private:
  JobPool& jobs_;
  const std::atomic<bool>& cancelled_;
};

/// Takes a finished piece into the world, on the main thread. Never runs once its stream has closed.
using Adoption = std::function<void()>;

struct StreamSource {
  /// Runs on a worker, perhaps after its stream has closed, so it owns all that it reads.
  std::function<Adoption(StreamKey, const Progress&)> generate;
  /// A piece's distance from the camera, divided by the radius within which such pieces are wanted.
  std::function<double(StreamKey)> reach = [](StreamKey) { return 0.0; };
  std::function<void(StreamKey)> release = [](StreamKey) {};
};

/// One kind of piece. Closes, cancelling its work, when its owner lets go of it.
class Stream {
 public:
  /// Pieces stay until this far out, so that pacing to and fro makes none twice.
  static constexpr double kKeepReach = 1.3;

  explicit Stream(StreamSource source);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  /// Call each frame for each piece that should be there; unfinished ones that go unnamed are cancelled. The nearest
  /// are made first. Returns whether the piece has been adopted.
  bool want(StreamKey key, double distance);

  /// Forgets a piece whose room its owner has given to another.
  void forget(StreamKey key);

 private:
  friend class Streamer;
  struct Task;
  struct Piece {
    std::shared_ptr<Task> task;  ///< None once adopted.
    double distance = 0;
    bool wanted = false;
  };

  void sweep();

  std::shared_ptr<const StreamSource> source_;
  std::map<StreamKey, Piece> pieces_;
};

/// The one scheduler for all that is generated around the camera.
class Streamer {
 public:
  explicit Streamer(JobPool& jobs);

  std::shared_ptr<Stream> open(StreamSource source);

  /// At the start of a frame: adopts finished pieces, nearest first, until the time is spent; one piece at least.
  void adopt(double milliseconds);

  /// Once the frame has said what it wants: cancels and releases the rest, and reorders the queue. `gently`, it
  /// starts only a share of the pieces that wait, so that a few which come due together slow no one frame much.
  /// Those at a distance below 0 all start.
  void schedule(bool gently = false);

 private:
  struct Queue;
  struct Unadopted;

  std::vector<Unadopted> unadopted() const;
  void enqueue(std::vector<std::shared_ptr<Stream::Task>> nearestLast, size_t mostStarts);

  JobPool& jobs_;
  std::vector<std::weak_ptr<Stream>> streams_;
  std::shared_ptr<Queue> queue_;
};

}  // namespace aleph
