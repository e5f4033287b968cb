#include "desktop/tools_panel.h"

#include "desktop/widgets.h"
#include "edit/stroke.h"

namespace aleph::desktop {
namespace {

/// Starts a new line where the next item would not fit in the window.
void makeRoom(float width) {
  ImGui::SameLine();
  if (ImGui::GetCursorPosX() + width > ImGui::GetIO().DisplaySize.x - px(40)) ImGui::NewLine();
}

void showButtons(const Json& buttons, const SendCommand& send) {
  for (const Json& button : buttons.array()) {
    const char* label = button["label"].text().c_str();
    if (&button != buttons.array().data()) makeRoom(widthOfButton(label));
    ImGui::BeginDisabled(!button["disabled"].isNull() && button["disabled"].boolean());
    if (button["chosen"].boolean() ? filledButton(label, kGold, kNight) : ImGui::Button(label))
      send(act(button["action"].text()));
    ImGui::EndDisabled();
    ImGui::SetItemTooltip("%s", button["hint"].text().c_str());
  }
}

void showSlider(const Json& slider, bool isNamed, const SendCommand& send) {
  auto value = static_cast<int>(slider["value"].number());
  makeRoom(px(isNamed ? 260 : 190));
  if (isNamed) {
    ImGui::AlignTextToFramePadding();
    text(slider["label"].text());
    ImGui::SameLine();
  }
  ImGui::PushID(slider["action"].text().c_str());
  ImGui::SetNextItemWidth(px(120));
  if (ImGui::SliderInt("##value", &value, 0, static_cast<int>(slider["most"].number()), "", ImGuiSliderFlags_NoInput))
    send(act(slider["action"].text()).set("value", value));
  ImGui::SetItemTooltip("%s", slider["label"].text().c_str());
  ImGui::PopID();
  ImGui::SameLine();
  // Of a fixed width, or the panel would shift under the hand that slides.
  const float left = ImGui::GetCursorPosX();
  text(slider["text"].text(), kFaintInk);
  ImGui::SameLine(left + px(52));
  ImGui::Dummy({0, 0});
}

ImVec4 colourOf(const Json& hex) {
  const auto [red, green, blue] = edit::Fill::named(hex.text()).colour;
  return ImColor(red, green, blue);
}

void markIfChosen(const Json& item) {
  if (item["chosen"].boolean())
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kGold, px(6), 0, px(3));
}

void showStuffs(const Json& build, const SendCommand& send) {
  const auto choose = [&](const Json& name) { send(act("stuff").set("name", name)); };
  std::string_view chosen = "colour";
  for (const Json& stuff : build["stuffs"].array()) {
    makeRoom(ImGui::GetFrameHeight());
    if (ImGui::ColorButton(stuff["name"].text().c_str(), colourOf(stuff["swatch"]), ImGuiColorEditFlags_NoTooltip))
      choose(stuff["name"]);
    markIfChosen(stuff);
    ImGui::SetItemTooltip("%s", stuff["name"].text().c_str());
    if (stuff["chosen"].boolean()) chosen = stuff["name"].text();
  }
  ImVec4 colour = colourOf(build["colour"]["value"]);
  makeRoom(ImGui::GetFrameHeight() + px(56));
  const bool isEdited = ImGui::ColorEdit3(
      "##colour", &colour.x,
      ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoSidePreview);
  const auto level = [](float share) { return static_cast<uint8_t>(std::lround(share * 255)); };
  if (isEdited || ImGui::IsItemClicked())
    choose(edit::Fill{edit::Pattern::Plain, {level(colour.x), level(colour.y), level(colour.z)}}.name());
  markIfChosen(build["colour"]);
  ImGui::SameLine();
  const float left = ImGui::GetCursorPosX();
  text(chosen, kFaintInk);
  ImGui::SameLine(left + px(48));
  ImGui::Dummy({0, 0});
}

void showList(const Json& list, const SendCommand& send) {
  const Json::Array& names = list["names"].array();
  makeRoom(px(170));
  ImGui::SetNextItemWidth(px(170));
  if (!ImGui::BeginCombo("##list", names.at(static_cast<size_t>(list["chosen"].number())).text().c_str(),
                         ImGuiComboFlags_HeightLarge))
    return;
  for (int index = 0; const Json& name : names) {
    ImGui::PushID(index);
    if (ImGui::Selectable(""))
      send(act(list["action"].text()).set("value", index));  // A name is no label: it may hold "##".
    ImGui::PopID();
    ImGui::SameLine();
    text(name.text());
    ++index;
  }
  ImGui::EndCombo();
}

}  // namespace

void showTools(const Json& build, const SendCommand& send) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(8)});
  beginPanel("tools", {0.5f, 1}, ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, px(5));
  showButtons(build["options"], send);
  if (!build["list"].isNull()) showList(build["list"], send);
  for (const Json& slider : build["sliders"].array()) showSlider(slider, !build["namesSliders"].isNull(), send);
  if (!build["stuffs"].isNull()) showStuffs(build, send);
  showButtons(build["tools"], send);
  if (!build["progress"].isNull()) {
    makeRoom(px(260));
    ImGui::ProgressBar(static_cast<float>(build["progress"].number()), {px(260), 0});
  }
  ImGui::PopStyleVar();
  ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x - px(40));
  text(build["hint"].text(), kFaintInk, 13);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace aleph::desktop
