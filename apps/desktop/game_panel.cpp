#include "desktop/game_panel.h"

#include "desktop/widgets.h"

namespace aleph::desktop {
namespace {

void showMeter(const Json& line, float width) {
  constexpr float kLabelsShare = 0.36f;
  const float left = ImGui::GetCursorPosX();
  ImGui::PushTextWrapPos(left + kLabelsShare * width);
  text(line["text"].text(), kFaintInk, 15);
  ImGui::PopTextWrapPos();
  ImGui::SameLine(left + kLabelsShare * width);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(5));
  ImGui::ProgressBar(static_cast<float>(line["share"].number()), {(1 - kLabelsShare) * width, px(7)}, "");
}

/// ImGui would hide what follows "##" in a label of its own.
bool plainButton(const std::string& label) {
  const char *first = label.data(), *last = first + label.size();
  const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
  const bool isPressed = ImGui::Button("##", {ImGui::CalcTextSize(first, last).x + 2 * padding.x, 0});
  ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y}, kGold, first, last);
  return isPressed;
}

}  // namespace

void showGame(const Json& game, const SendCommand& send) {
  const Json::Array& buttons = game["buttons"].array();
  if (game["lines"].array().empty() && buttons.empty()) return;
  const float width = std::min(px(340), ImGui::GetIO().DisplaySize.x * 0.45f);
  const ImGuiWindowFlags mouse = buttons.empty() ? ImGuiWindowFlags_NoInputs : ImGuiWindowFlags_NoNav;
  beginPanel("game", {1, 0}, ImGuiWindowFlags_NoFocusOnAppearing | mouse);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  for (const Json& line : game["lines"].array())
    line["share"].isNull() ? text(line["text"].text()) : showMeter(line, width);
  ImGui::PopTextWrapPos();
  for (int index = 0; const Json& label : buttons) {
    ImGui::PushID(index++);
    if (plainButton(label.text())) send(act("button").set("label", label));
    ImGui::PopID();
  }
  ImGui::End();
}

}  // namespace aleph::desktop
