#include "core/streaming.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

#include "core/clock.h"

namespace aleph {

struct Stream::Task {
  StreamKey key;
  std::shared_ptr<const StreamSource> source;
  std::atomic<bool> started = false;
  std::atomic<bool> cancelled = false;
  std::atomic<bool> finished = false;
  Adoption adoption;

  void run(JobPool& jobs) {
    try {
      adoption = source->generate(key, Progress(jobs, cancelled));
    } catch (...) {
      adoption = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    finished = true;
  }
};

Stream::Stream(StreamSource source) : source_(std::make_shared<StreamSource>(std::move(source))) {}

Stream::~Stream() {
  for (const auto& [key, piece] : pieces_) {
    if (piece.task) piece.task->cancelled = true;
  }
}

bool Stream::want(StreamKey key, double distance) {
  const auto [entry, isNew] = pieces_.try_emplace(key);
  Piece& piece = entry->second;
  if (isNew) piece.task = std::make_shared<Task>(key, source_);
  piece.distance = distance;
  piece.wanted = true;
  return !piece.task;
}

void Stream::forget(StreamKey key) {
  const auto entry = pieces_.extract(key);
  if (entry && entry.mapped().task) entry.mapped().task->cancelled = true;
}

void Stream::sweep() {
  for (auto entry = pieces_.begin(); entry != pieces_.end();) {
    auto& [key, piece] = *entry;
    const bool kept = std::exchange(piece.wanted, false) || (!piece.task && source_->reach(key) <= kKeepReach);
    if (kept) {
      ++entry;
      continue;
    }
    if (piece.task) {
      piece.task->cancelled = true;
    } else {
      source_->release(key);
    }
    entry = pieces_.erase(entry);
  }
}

// A job in the pool is a ticket that takes whichever piece is nearest when its turn comes.
struct Streamer::Queue {
  std::mutex mutex;
  std::vector<std::shared_ptr<Stream::Task>> nearestLast;
  size_t tickets = 0;

  std::shared_ptr<Stream::Task> redeemTicket() {
    const std::lock_guard lock(mutex);
    --tickets;
    while (!nearestLast.empty()) {
      auto task = std::move(nearestLast.back());
      nearestLast.pop_back();
      if (!task->cancelled && !task->started.exchange(true)) return task;
    }
    return nullptr;
  }
};

Streamer::Streamer(JobPool& jobs) : jobs_(jobs), queue_(std::make_shared<Queue>()) {}

std::shared_ptr<Stream> Streamer::open(StreamSource source) {
  auto stream = std::make_shared<Stream>(std::move(source));
  streams_.push_back(stream);
  return stream;
}

struct Streamer::Unadopted {
  double distance;
  Stream* stream;
  std::shared_ptr<Stream::Task> task;
};

std::vector<Streamer::Unadopted> Streamer::unadopted() const {
  std::vector<Unadopted> nearestFirst;
  for (const auto& weak : streams_) {
    const auto stream = weak.lock();
    if (!stream) continue;
    for (const auto& [key, piece] : stream->pieces_) {
      if (piece.task) nearestFirst.push_back({piece.distance, stream.get(), piece.task});
    }
  }
  std::ranges::stable_sort(nearestFirst, {}, &Unadopted::distance);
  return nearestFirst;
}

void Streamer::adopt(double milliseconds) {
  const Stopwatch watch;
  for (const auto& [distance, stream, task] : unadopted()) {
    // An earlier adoption may have cancelled this piece, or closed its stream.
    if (!task->finished || task->cancelled) continue;
    stream->pieces_.at(task->key).task = nullptr;
    if (task->adoption) task->adoption();
    if (watch.milliseconds() >= milliseconds) break;
  }
}

void Streamer::schedule(bool gently) {
  constexpr size_t kWaitingForAStart = 8;
  std::erase_if(streams_, [](const auto& stream) { return stream.expired(); });
  for (const auto& stream : streams_) stream.lock()->sweep();
  std::vector<std::shared_ptr<Stream::Task>> waiting;
  size_t urgent = 0;
  for (const Unadopted& piece : unadopted()) {
    if (piece.task->started) continue;
    waiting.push_back(piece.task);
    urgent += piece.distance < 0 ? 1 : 0;
  }
  std::ranges::reverse(waiting);
  const size_t mostStarts = gently ? std::max(urgent, 1 + waiting.size() / kWaitingForAStart) : waiting.size();
  enqueue(std::move(waiting), mostStarts);
}

void Streamer::enqueue(std::vector<std::shared_ptr<Stream::Task>> nearestLast, size_t mostStarts) {
  std::unique_lock lock(queue_->mutex);
  queue_->nearestLast = std::move(nearestLast);
  const size_t missing = mostStarts - std::min(queue_->tickets, mostStarts);
  queue_->tickets += missing;
  lock.unlock();
  for (size_t ticket = 0; ticket < missing; ++ticket) {
    jobs_.submit([queue = queue_, &jobs = jobs_] {
      if (const auto task = queue->redeemTicket()) task->run(jobs);
    });
  }
}

}  // namespace aleph
