#include "desktop/saves_panel.h"

#include "desktop/widgets.h"

namespace aleph::desktop {

void SavesPanel::showItem(const Json& item, const SendCommand& send) {
  const auto sendOf = [&](std::string_view action) { send(act(action).set("name", item["name"])); };
  const float buttons =
      widthOfButton("Open") + widthOfButton("Copy") + widthOfButton("Delete") + 2 * ImGui::GetStyle().ItemSpacing.x;
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons;
  const bool isDoomed = item["name"].text() == doomed_;
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(right - px(10));
  text(item["name"].text(), item["isOpen"].boolean() ? kGold : kInk, 18);
  isDoomed ? text("Delete it for good?", kWarning, 13) : text(item["detail"].text(), kFaintInk, 13);
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  ImGui::SameLine(right);
  if (isDoomed) {  // Keep is where Delete was, so a double click deletes nothing.
    if (filledButton("Yes, delete", kWarning, kNight)) sendOf("deleteSave"), doomed_.clear();
    alignRight(widthOfButton("Delete"));
    if (ImGui::Button("Keep", {widthOfButton("Delete"), 0})) doomed_.clear();
    return;
  }
  if (ImGui::Button("Open")) sendOf("openSave");
  ImGui::SameLine();
  if (ImGui::Button("Copy")) sendOf("copySave");
  ImGui::SameLine();
  if (ImGui::Button("Delete")) doomed_ = item["name"].text();
}

void SavesPanel::show(const Json& saves, bool appears, const SendCommand& send) {
  if (appears) {
    name_.clear();
    doomed_.clear();
    ImGui::SetKeyboardFocusHere();
  }
  if (entry("New world", "Its name", name_)) send(act("newSave").set("name", name_));
  wrapped("Each stroke is kept as you make it, in: " + saves["present"].text(), kFaintInk, 14);
  if (!saves["error"].isNull()) wrapped(saves["error"].text(), kWarning, 14);
  gap(4);
  for (int index = 0; const Json& item : saves["items"].array()) {
    ImGui::PushID(index++);
    beginCard("world", {14, 10});
    showItem(item, send);
    ImGui::EndChild();
    ImGui::PopID();
  }
  gap(4);
  if (ImGui::Button("Save this one as a file")) send(act("download"));
}

}  // namespace aleph::desktop
