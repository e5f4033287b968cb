#include "desktop/sheet.h"

#include <algorithm>

#include "desktop/widgets.h"

namespace aleph::desktop {
namespace {

constexpr float kSheetWidth = 680;
constexpr ImU32 kSheet = IM_COL32(22, 19, 18, 246);

void showTabs(const Json& state, std::string_view open, const SendCommand& send) {
  constexpr std::pair<const char*, const char*> kTabs[] = {
      {"search", "Search"}, {"inspect", "Inspect"}, {"bookmarks", "Bookmarks"}, {"saves", "Your worlds"}};
  ImGui::PushFont(nullptr, 20);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  for (const auto& [action, label] : kTabs) {
    const bool chosen = action == open;
    if (!chosen && (state["library"].isNull() || action == std::string_view("saves"))) continue;
    ImGui::PushStyleColor(ImGuiCol_Text, chosen ? kGold : kFaintInk);
    if (ImGui::Button(label)) send(act(action));
    ImGui::PopStyleColor();
    const ImVec2 most = ImGui::GetItemRectMax();
    if (chosen) ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, most.y - px(2)}, most, kGold);
    ImGui::SameLine();
  }
  alignRight(widthOfButton("×"));
  if (ImGui::Button("×")) send(act("close"));
  ImGui::PopStyleColor();
  ImGui::PopFont();
  gap(isShort() ? 0 : 6);
}

}  // namespace

void showSheet(const Json& state, std::string_view chosen, const SendCommand& send, const std::function<void()>& body) {
  beginBackdrop();
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(kSheetWidth), display.x - px(16));
  // It hangs from the top, so that the field stays put as answers come and go.
  const float top = std::max(px(8), (display.y - px(720)) / 2);
  ImGui::SetCursorScreenPos({(display.x - width) / 2, top});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - 2 * top});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kSheet);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(isShort() ? 8 : 16)});
  ImGui::BeginChild("sheet", {width, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  showTabs(state, chosen, send);
  body();
  ImGui::EndChild();
  if (clickedOutside(ImGui::GetItemRectMin(), ImGui::GetItemRectMax())) send(act("close"));
  ImGui::End();
}

}  // namespace aleph::desktop
