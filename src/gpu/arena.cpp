#include "gpu/arena.h"

#include "gpu/commands.h"

namespace aleph::gpu {
namespace {

constexpr uint32_t kUsage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;

}  // namespace

Arena::Arena(Device& device, uint64_t mostBytes)
    : device_(&device),
      mostBytes_(mostBytes),
      buffer_(device.createBuffer(kAlignment, kUsage)),
      gaps_{{0, mostBytes}} {}

std::optional<Arena::Range> Arena::allocate(uint64_t bytes, uint64_t comingBytes) {
  const uint64_t size = (std::max<uint64_t>(bytes, 1) + kAlignment - 1) / kAlignment * kAlignment;
  const auto gap = std::ranges::find_if(gaps_, [&](const auto& entry) { return entry.second >= size; });
  if (gap == gaps_.end()) return std::nullopt;
  const auto [offset, room] = *gap;
  gaps_.erase(gap);
  if (room > size) gaps_.emplace(offset + size, room - size);
  if (offset + size > buffer_.size) growTo(std::max(offset + size + comingBytes, buffer_.size + buffer_.size / 8));
  return Range{offset, size};
}

void Arena::release(Range range) {
  if (const auto after = gaps_.extract(range.offset + range.size)) range.size += after.mapped();
  const auto gap = gaps_.emplace(range.offset, range.size).first;
  if (gap == gaps_.begin()) return;
  if (auto& [offset, size] = *std::prev(gap); offset + size == range.offset) {
    size += range.size;
    gaps_.erase(gap);
  }
}

// Submitted at once, so that the copy comes after earlier writes and before later ones.
void Arena::growTo(uint64_t bytes) {
  const Buffer larger = device_->createBuffer(std::min(bytes, mostBytes_), kUsage);
  Commands commands(*device_);
  commands.copy(buffer_, larger, buffer_.size);
  commands.submit();
  buffer_ = larger;
}

}  // namespace aleph::gpu
