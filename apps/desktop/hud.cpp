#include "desktop/hud.h"

#include <fmt/format.h>

#include "core/math.h"
#include "desktop/game_panel.h"
#include "desktop/sheet.h"
#include "desktop/tools_panel.h"
#include "desktop/widgets.h"

namespace aleph::desktop {
namespace {

constexpr ImGuiWindowFlags kPassive = ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing;

std::string countOf(const Json& step) { return fmt::format("{} / {}", step["done"].number(), step["total"].number()); }

void showLoadingScreen(const Json& state) {
  constexpr float kWidth = 300;
  beginPanel("loading", {0.5f, 0.45f}, kPassive | ImGuiWindowFlags_NoBackground);
  text("A L E P H", kGold, 15);
  text(state["title"].text(), kInk, 34);
  ImGui::Dummy({0, px(8)});
  ImGui::ProgressBar(static_cast<float>(state["loading"]["progress"].number()), {px(kWidth), px(3)}, "");
  ImGui::Dummy({0, px(6)});
  for (const Json& step : state["loading"]["steps"].array()) {
    text(step["name"].text(), kFaintInk);
    ImGui::SameLine(ImGui::GetCursorPosX() + px(kWidth) - ImGui::CalcTextSize(countOf(step).c_str()).x);
    text(countOf(step), kFaintInk);
  }
  ImGui::End();
}

void showLoadingPill(const Json& loading) {
  beginPanel("pill", {1, 1}, kPassive, {0, -56});
  for (const Json& step : loading["steps"].array()) {
    if (step["done"].number() < step["total"].number()) text(step["name"].text() + "  " + countOf(step), kFaintInk, 13);
  }
  ImGui::End();
}

void showTable(const Json& rows, const char* left, ImU32 leftColour, const char* right) {
  if (!ImGui::BeginTable(left, 2, ImGuiTableFlags_SizingFixedFit)) return;
  for (const Json& row : rows.array()) {
    ImGui::TableNextColumn();
    text(row[left].text(), leftColour);
    ImGui::TableNextColumn();
    text(row[right].text());
  }
  ImGui::EndTable();
}

void showSwitch(const char* label, bool isOn, std::string_view action, const SendCommand& send) {
  ImGui::PushStyleColor(ImGuiCol_Text, isOn ? kGold : kInk);
  if (ImGui::Button(label)) send(act(action));
  ImGui::PopStyleColor();
}

void showHour(const Json& state, const SendCommand& send) {
  ImGui::PushFont(nullptr, 14);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), px(3)});
  auto hour = static_cast<float>(state["hour"]["value"].number());
  ImGui::SetNextItemWidth(px(120));
  if (ImGui::SliderFloat("##hour", &hour, 0, 23.99f, "", ImGuiSliderFlags_NoInput))
    send(act("hour").set("value", std::round(hour * 10) / 10.0));
  ImGui::SameLine();
  text(state["hour"]["label"].text(), kFaintInk);
  ImGui::SameLine();
  showSwitch("Run", state["hour"]["runs"].boolean(), "runHours", send);
  ImGui::SameLine();
  showSwitch("Lantern", state["lantern"].boolean(), "lantern", send);
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

/// A needle whose gold end points north, and the name of the place.
void showCompass(const Json& compass) {
  const float radius = px(9), angle = radians(static_cast<float>(compass["north"].number()));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto at = [&](float across, float along) {
    return ImVec2(corner.x + radius * (1 + across * std::cos(angle) + along * std::sin(angle)),
                  corner.y + radius * (1 + across * std::sin(angle) - along * std::cos(angle)));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircle(at(0, 0), radius, kFaintInk);
  list.AddTriangleFilled(at(0, 0.9f), at(0.33f, 0), at(-0.33f, 0), kGold);
  list.AddTriangleFilled(at(0, -0.9f), at(-0.33f, 0), at(0.33f, 0), IM_COL32(255, 255, 255, 70));
  ImGui::Dummy({2 * radius, 2 * radius});
  ImGui::SameLine();
  text(compass["locality"].text(), kInk, 16);
}

void showPlace(const Json& state, const SendCommand& send) {
  const bool hasHour = !state["hour"].isNull();
  beginPanel("place", {0, 0}, hasHour ? ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav : kPassive);
  text(state["title"].text(), kGold, 18);
  if (!state["compass"].isNull()) showCompass(state["compass"]);
  if (!state["place"].isNull()) text(state["place"].text(), kFaintInk, 14);
  if (hasHour) showHour(state, send);
  for (const char* table : {"diag", "perf"}) {
    if (state[table].isNull()) continue;
    ImGui::PushFont(monospaceFont(), 14);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(6), 0});
    ImGui::PushID(table);
    showTable(state[table], "name", kFaintInk, "value");
    ImGui::PopID();
    ImGui::PopStyleVar();
    ImGui::PopFont();
  }
  ImGui::End();
}

void beginToolbar(const char* name, ImVec2 anchor) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
  beginPanel(name, anchor, ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
}

void showWorlds(const Json& state, const SendCommand& send) {
  beginToolbar("worlds", {1, 0});
  for (const Json& world : state["worlds"].array()) {
    ImGui::PushStyleColor(ImGuiCol_Text, world["name"].text() == state["world"].text() ? kGold : kInk);
    if (ImGui::Button(world["title"].text().c_str())) send(Json().set("action", "world").set("name", world["name"]));
    ImGui::PopStyleColor();
    ImGui::SameLine();
  }
  ImGui::End();
}

void showButtons(const Json& state, const SendCommand& send, FilePicker& picker) {
  beginToolbar("buttons", {1, 1});
  const float room = ImGui::GetIO().DisplaySize.x - px(130);
  for (const Json& button : state["buttons"].array()) {
    if (ImGui::GetCursorPosX() > room) ImGui::NewLine();
    if (ImGui::Button(button["label"].text().c_str())) send(Json().set("action", button["action"]));
    ImGui::SetItemTooltip("%s", button["hint"].text().c_str());
    ImGui::SameLine();
  }
  if (ImGui::Button("Open")) picker.open();
  ImGui::SetItemTooltip("Open a file, or drop one on the window");
  ImGui::End();
}

void showHelp(const Json& state, const SendCommand& send) {
  ImGui::SetNextWindowBgAlpha(0.94f);
  beginPanel("help", {0.5f, 0.5f});
  text("Controls", kInk, 22);
  auto volume = static_cast<float>(state["sound"]["volume"].number());
  ImGui::SameLine(0, px(40));
  ImGui::SetNextItemWidth(px(140));
  if (ImGui::SliderFloat("Volume", &volume, 0, 1, "", ImGuiSliderFlags_NoInput))
    send(act("volume").set("value", double{volume}));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(8), px(2)});
  showTable(state["help"], "keys", kGold, "text");
  ImGui::PopStyleVar();
  text("Ctrl+V opens a copied link. Alt+Left goes back. Ctrl+Q quits.", kFaintInk, 14);
  ImGui::End();
}

void showHints(const Json& hints) {
  if (hints.array().empty()) return;
  beginPanel("hints", {0.5f, 1}, kPassive, {0, -60});
  for (const Json& hint : hints.array()) text(hint.text());
  ImGui::End();
}

void showAlert(const Json& faults, const SendCommand& send) {
  ImGui::SetNextWindowBgAlpha(0.96f);
  beginPanel("alert", {0.5f, 0.2f});
  text("That link is damaged", kWarning, 20);
  ImGui::PushTextWrapPos(std::min(px(560), ImGui::GetIO().DisplaySize.x - px(60)));
  for (const Json& fault : faults.array()) text(fault.text());
  ImGui::PopTextWrapPos();
  if (ImGui::Button("Close")) send(act("dismiss"));
  ImGui::End();
}

void showUnsaved(const Json& words, const SendCommand& send) {
  ImGui::SetNextWindowBgAlpha(0.96f);
  beginPanel("unsaved", {0.5f, 0.2f}, ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos(std::min(px(560), ImGui::GetIO().DisplaySize.x - px(60)));
  text(words.text(), kWarning);
  ImGui::PopTextWrapPos();
  if (ImGui::Button("Save as a file")) send(act("download"));
  ImGui::End();
}

/// Its key in the state, or nothing.
std::string_view openPanelOf(const Json& state) {
  if (!state["bookmarks"].isNull()) return "bookmarks";
  if (!state["saves"].isNull()) return "saves";
  for (const std::string_view panel : {"reader", "search", "inspect"}) {
    if (!state["library"][panel].isNull()) return panel;
  }
  return "";
}

void showCrosshair() {
  const ImVec2 centre = ImGui::GetMainViewport()->GetCenter();
  ImGui::GetBackgroundDrawList()->AddCircleFilled(centre, px(3.5f), IM_COL32(0, 0, 0, 110));
  ImGui::GetBackgroundDrawList()->AddCircleFilled(centre, px(2), kInk);
}

}  // namespace

void Hud::notice(std::string words) {
  constexpr size_t kMostNotices = 5;
  std::erase_if(notices_, [&](const Notice& old) { return old.words == words; });
  notices_.push_back({std::move(words)});
  if (notices_.size() > kMostNotices) notices_.pop_front();
}

void Hud::showNotices(float fromBottom) {
  // Long enough to read: a base, and more for each letter.
  std::erase_if(notices_, [](const Notice& old) {
    return old.age.milliseconds() > 2500 + 50 * static_cast<double>(old.words.size());
  });
  if (notices_.empty()) return;
  beginPanel("notices", {0.5f, 1}, kPassive | ImGuiWindowFlags_Tooltip, {0, fromBottom});
  ImGui::PushTextWrapPos(std::min(px(560), ImGui::GetIO().DisplaySize.x - px(60)));
  for (const Notice& shown : notices_) text(shown.words);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void Hud::showControls(const Json& state) {
  if (state["hudHidden"].boolean()) return;
  showPlace(state, send_);
  state["game"].isNull() ? showWorlds(state, send_) : showGame(state["game"], send_);
  state["build"].isNull() ? showButtons(state, send_, picker_) : showTools(state["build"], send_);
  if (!state["library"]["pointed"].isNull()) {
    showPointed(state["library"]["pointed"]);
  } else if (!hasNotices()) {
    showHints(state["hints"]);
  }
  if (!state["loading"].isNull() && state["build"].isNull()) showLoadingPill(state["loading"]);
  if (state["crosshair"].boolean()) showCrosshair();
}

void Hud::show(const Json& state) {
  const std::string_view panel = openPanelOf(state);
  const bool appears = std::exchange(panel_, panel) != panel;
  const bool isShown = state["shown"].boolean();
  if (!isShown) ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, kNight);
  if (welcomes_) {
    if (!welcome_) welcome_.emplace();
    welcomes_ = welcome_->show(send_);
  } else if (picker_.isOpen()) {
    if (const auto path = picker_.show()) openFile_(*path);
  } else if (panel == "bookmarks") {
    showSheet(state, panel, send_, [&] {
      if (bookmarks_.show(state["bookmarks"], appears, send_)) picker_.open();
    });
  } else if (panel == "saves") {
    showSheet(state, panel, send_, [&] { saves_.show(state["saves"], appears, send_); });
  } else if (!panel.empty()) {
    library_.show(state, panel, appears, send_);
  } else {
    isShown ? showControls(state) : showLoadingScreen(state);
  }
  if (!state["help"].isNull()) showHelp(state, send_);
  if (!state["alert"].isNull()) showAlert(state["alert"], send_);
  if (!state["unsaved"].isNull()) showUnsaved(state["unsaved"], send_);
  showNotices(state["build"].isNull() ? -60 : -150);
}

}  // namespace aleph::desktop
