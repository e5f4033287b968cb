#include "desktop/file_picker.h"

#include "catalogue/catalogue.h"
#include "desktop/theme.h"

namespace aleph::desktop {

namespace fs = std::filesystem;

void FilePicker::open() {
  isOpen_ = true;
  enter(folder_);
}

void FilePicker::enter(const fs::path& folder) {
  std::error_code ignored;  // A folder that cannot be read looks empty, and can be left.
  folder_ = fs::weakly_canonical(folder, ignored);
  entries_.clear();
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    const bool opens =
        endingOf(name) == ".json" || endingOf(name) == ".png" ||
        std::ranges::any_of(offeredWorlds(), [&](const app::WorldKind& kind) { return kind.opens(name); });
    if (!name.starts_with('.') && (opens || entry.is_directory(ignored)))
      entries_.push_back({!entry.is_directory(ignored), name});
  }
  std::ranges::sort(entries_);
  entries_.insert(entries_.begin(), {false, ".."});
}

std::optional<std::string> FilePicker::show() {
  const ImVec2 size(std::min(px(440), ImGui::GetIO().DisplaySize.x - px(60)),
                    std::min(px(300), ImGui::GetIO().DisplaySize.y / 2));
  ImGui::SetNextWindowBgAlpha(0.96f);
  beginPanel("open", {0.5f, 0.5f});
  text("Open a world, a model, a picture, a .babel or bookmarks", kInk, 22);
  ImGui::PushTextWrapPos(size.x);
  text(folder_.string(), kFaintInk, 14);
  ImGui::PopTextWrapPos();
  std::optional<Entry> chosen;
  ImGui::BeginChild("entries", size);
  for (const Entry& entry : entries_) {
    ImGui::PushID(&entry);
    if (ImGui::Selectable("")) chosen = entry;  // A name is no label: Dear ImGui would read "##" in it.
    ImGui::SameLine();
    text(entry.isFile ? entry.name : entry.name + "/", entry.isFile ? kGold : kInk);
    ImGui::PopID();
  }
  ImGui::EndChild();
  isOpen_ = !ImGui::Button("Cancel") && !ImGui::IsKeyPressed(ImGuiKey_Escape) && !(chosen && chosen->isFile);
  ImGui::End();
  if (chosen && chosen->isFile) return (folder_ / chosen->name).string();
  if (chosen) enter(folder_ / chosen->name);
  return std::nullopt;
}

}  // namespace aleph::desktop
