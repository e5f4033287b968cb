#include "worlds/own/keepsake.h"

#include <fmt/format.h>

#include "core/hash.h"

namespace aleph::own {
namespace {

constexpr std::string_view kHeader = "aleph-game 1\n";

}  // namespace

Keepsake::Keepsake(Storage* storage, std::string_view title)
    : storage_(storage), name_(fmt::format("game-{:016x}.save", hashRange(title))) {
  if (storage == nullptr) {
    state_->found.emplace();
    return;
  }
  storage->read(name_, [state = state_, name = name_](const std::optional<std::string>& bytes) {
    state->isForeign = bytes && !bytes->starts_with(kHeader);
    state->found = bytes && !state->isForeign ? bytes->substr(kHeader.size()) : "";
    if (state->isForeign)
      state->warning = name + " is damaged or from a newer Aleph. It is left as it is, and this visit is not saved.";
  });
}

void Keepsake::update(app::Outbox& outbox) {
  if (state_->writes == 0) flush();
  if (!state_->warning.empty()) outbox.notice(std::exchange(state_->warning, {}));
}

void Keepsake::flush() {
  std::optional<std::string> bytes = std::exchange(due_, {});
  if (!bytes || storage_ == nullptr || state_->isForeign) return;
  ++state_->writes;
  storage_->write(name_, std::move(bytes->insert(0, kHeader)), [state = state_](bool succeeded) {
    --state->writes;
    if (!std::exchange(state->isFailing, !succeeded) && !succeeded)
      state->warning = "The game could not be saved. The disk may be full, or the storage locked.";
  });
}

}  // namespace aleph::own
