#include "desktop/library/panels.h"

#include <algorithm>
#include <utility>

#include "desktop/library/widgets.h"

namespace aleph::desktop {
namespace {

constexpr float kSheetWidth = 680;
constexpr ImU32 kSheet = IM_COL32(22, 19, 18, 246);
constexpr ImU32 kCard = IM_COL32(255, 240, 215, 14);
constexpr ImU32 kWarning = IM_COL32(255, 158, 128, 255);
constexpr Inks kExcerptInks{kFaintInk, kNight, kGold};

float widthOfButton(const char* label) { return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x; }

void alignRight(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
}

void leaveRoomFor(const char* label) {
  ImGui::SetNextItemWidth(-widthOfButton(label) - ImGui::GetStyle().ItemSpacing.x);
}

/// ImGui::EndChild ends it.
void beginCard(const char* name, ImVec2 padding) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kCard);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(padding.x), px(padding.y)});
  ImGui::BeginChild(name, {0, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

void showTabs(const Json& library, const SendCommand& send) {
  constexpr std::pair<const char*, const char*> kTabs[] = {
      {"search", "Search"}, {"inspect", "Inspect"}, {"bookmarks", "Bookmarks"}};
  ImGui::PushFont(nullptr, 20);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  for (const auto& [action, label] : kTabs) {
    const bool chosen = !library[action].isNull();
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
  gap(6);
}

void showAnswer(const Json& answer, const SendCommand& send) {
  beginCard("answer", {18, 16});
  ImGui::PushFont(monospaceFont(), 15);
  const int columns = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / columnWidth()), 1, 80);
  drawRuns(answer["runs"], columns, px(20), kExcerptInks);
  ImGui::PopFont();
  gap(4);
  ImGui::Separator();
  gap(4);
  const bool wide = ImGui::GetContentRegionAvail().x > px(560);
  const float left = ImGui::GetCursorPosX();
  ImGui::BeginGroup();
  showFigures(answer["shelfMark"], px(70), kFaintInk, kInk);
  ImGui::EndGroup();
  if (wide) ImGui::SameLine(left + px(304));
  ImGui::BeginGroup();
  showRows(answer["hexagon"], kFaintInk, kInk);
  ImGui::EndGroup();
  gap(8);
  if (filledButton("Go there", kGold, kNight)) send(act("goThere"));
  ImGui::SameLine();
  if (ImGui::Button("Read")) send(act("readAnswer"));
  ImGui::SameLine();
  if (ImGui::Button("Copy link")) send(act("shareAnswer"));
  if (answer["hasOthers"].boolean()) {
    alignRight(widthOfButton("Another one"));
    if (ImGui::Button("Another one")) send(act("another"));
  }
  ImGui::EndChild();
}

void showStep(const Json& step, int number, const SendCommand& send) {
  beginCard(step["name"].text().c_str(), {14, 8});
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(3));
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - widthOfButton("Copy");
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(right - px(10));
  text(std::to_string(number) + "  " + step["name"].text(), kGold);
  text(step["rule"].text(), kFaintInk, 14);
  const std::string& value = step["value"].text();
  ImGui::PushFont(monospaceFont(), 15);
  text(value.empty() ? "too long to write down" : value, value.empty() ? kFaintInk : kInk);
  ImGui::PopFont();
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  if (!value.empty()) {
    ImGui::SameLine(right);
    if (ImGui::Button("Copy")) send(act("copyStep").set("name", step["name"]));
  }
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

void showBookmark(const Json& item, const SendCommand& send) {
  beginCard(item["id"].text().c_str(), {14, 10});
  const float buttons = widthOfButton("Open") + widthOfButton("Remove") + ImGui::GetStyle().ItemSpacing.x;
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - buttons;
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(right - px(10));
  text(item["name"].text(), kInk, 18);
  text(item["detail"].text(), kFaintInk, 13);
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  ImGui::SameLine(right);
  ImGui::BeginGroup();
  if (ImGui::Button("Open")) send(act("openBookmark").set("id", item["id"]));
  ImGui::SameLine();
  if (ImGui::Button("Remove")) send(act("removeBookmark").set("id", item["id"]));
  ImGui::EndGroup();
  ImGui::EndChild();
}

void showPointed(const Json& pointed) {
  beginPanel("pointed", {0.5f, 0.86f}, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushFont(monospaceFont(), 20);
  text(pointed["title"].text(), kGold);
  ImGui::PopFont();
  text(pointed["slot"].text(), kFaintInk, 14);
  ImGui::End();
}

}  // namespace

void LibraryPanels::showSearch(const Json& search, const SendCommand& send) {
  // A field that is being edited keeps its own text, so a dropped file gets a new field.
  const std::string source = search["source"].isNull() ? "" : search["source"].text();
  const bool replaced = std::exchange(source_, source) != source && !source.empty();
  if (replaced) ++fieldId_;
  if (replaced || !wasSearching_) ImGui::SetKeyboardFocusHere();
  std::string question = search["text"].text();
  ImGui::PushFont(nullptr, 20);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(14), px(11)});
  ImGui::SetNextItemWidth(-1);
  const char* hint = source.empty() ? "Your name, a sentence, anything at all" : source.c_str();
  ImGui::PushID(fieldId_);
  if (field("##question", hint, question)) send(act("find").set("text", question));
  ImGui::PopID();
  const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter);
  if (entered) send(act("goThere"));
  ImGui::PopStyleVar();
  ImGui::PopFont();
  gap(2);

  for (bool first = true; const Json& mode : search["modes"].array()) {
    const char* label = mode["label"].text().c_str();
    if (!std::exchange(first, false)) flowTo(label);
    const bool pressed = mode["chosen"].boolean() ? filledButton(label, kInk, kNight) : ImGui::Button(label);
    if (pressed) send(act("mode").set("mode", mode["name"]));
  }
  wrapped(search["hint"].text(), kFaintInk, 14);
  for (const Json& notice : search["notices"].array()) wrapped(notice.text(), kGold, 14);
  gap(4);
  if (!search["answer"].isNull()) {
    showAnswer(search["answer"], send);
  } else if (!search["error"].isNull()) {
    wrapped(search["error"].text(), kWarning);
  } else {
    wrapped("Whatever you type is already written here. Or drop a text file on the window, to find it as a book.",
            kInk);
  }
}

void LibraryPanels::showInspection(const Json& inspection, const SendCommand& send) {
  leaveRoomFor("Go");
  const bool entered = field("##location", "Go to Q,R,LEVEL,WALL,SHELF,VOLUME,PAGE, an identifier or a link", location_,
                             ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (filledButton("Go", kGold, kNight) || entered) send(act("goTo").set("location", location_));
  if (!inspection["error"].isNull()) wrapped(inspection["error"].text(), kWarning, 14);
  gap(2);
  wrapped(inspection["subject"].text(), kInk);
  gap(1);
  for (int number = 1; const Json& step : inspection["steps"].array()) showStep(step, number++, send);
}

void LibraryPanels::showBookmarks(const Json& bookmarks, const SendCommand& send) {
  leaveRoomFor("Bookmark this place");
  const bool entered =
      field("##name", bookmarks["suggestion"].text().c_str(), bookmarkName_, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (filledButton("Bookmark this place", kGold, kNight) || entered) {
    send(act("addBookmark").set("name", std::exchange(bookmarkName_, "")));
  }
  gap(4);
  for (const Json& item : bookmarks["items"].array()) showBookmark(item, send);
  if (bookmarks["items"].array().empty())
    wrapped("No bookmarks yet. Without one, a page is hard to find twice.", kFaintInk);
  gap(4);
  if (ImGui::Button("Jump to a random room")) send(act("randomJump"));
  if (bookmarks["canGoBack"].boolean()) {
    ImGui::SameLine();
    if (ImGui::Button("Undo the last jump")) send(act("goBack"));
  }
}

void LibraryPanels::showSheet(const Json& library, const SendCommand& send) {
  beginBackdrop();
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float width = std::min(px(kSheetWidth), display.x - px(16));
  // It hangs from the top, so that the field stays put as answers come and go.
  const float top = std::max(px(8), (display.y - px(660)) / 2);
  ImGui::SetCursorScreenPos({(display.x - width) / 2, top});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - 2 * top});
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kSheet);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(20), px(16)});
  ImGui::BeginChild("sheet", {width, 0}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  showTabs(library, send);
  if (!library["search"].isNull()) showSearch(library["search"], send);
  if (!library["inspect"].isNull()) showInspection(library["inspect"], send);
  if (!library["bookmarks"].isNull()) showBookmarks(library["bookmarks"], send);
  ImGui::EndChild();
  if (clickedOutside(ImGui::GetItemRectMin(), ImGui::GetItemRectMax())) send(act("close"));
  ImGui::End();
}

bool LibraryPanels::show(const Json& state, const SendCommand& send) {
  const Json& library = state["library"];
  const auto has = [&](std::string_view part) { return !library[part].isNull(); };
  const bool hasSheet = has("search") || has("inspect") || has("bookmarks");
  if (has("pointed")) showPointed(library["pointed"]);
  if (has("reader")) book_.show(library["reader"], send);
  if (hasSheet) showSheet(library, send);
  wasSearching_ = has("search");
  return hasSheet || has("reader");
}

}  // namespace aleph::desktop
