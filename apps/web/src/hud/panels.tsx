import { InspectionPanel } from "../library/inspection.tsx";
import { OpenBook } from "../library/open_book.tsx";
import "../library/panels.css";
import { SearchPanel } from "../library/search.tsx";
import type { Send, State } from "../state.ts";
import { BookmarksPanel } from "./bookmarks.tsx";
import { Sheet } from "./dialog.tsx";
import { SavesPanel } from "./saves.tsx";
import { Act } from "./widgets.tsx";

const labels = { search: "Search", inspect: "Inspect", bookmarks: "Bookmarks" };

/** The one that is on top. */
export function openPanelOf({ bookmarks, library }: State): keyof typeof labels | "reader" | undefined {
  return bookmarks ? "bookmarks" : (["reader", "search", "inspect"] as const).find((panel) => library?.[panel]);
}

export function Panels({ state, send, openFile }: { state: State; send: Send; openFile(file: File): void }) {
  const { library, bookmarks, bookmarked = false } = state;
  const open = openPanelOf(state);
  if (state.saves) {
    return (
      <Sheet label="Your worlds" onClose={() => send({ action: "close" })}>
        <SavesPanel saves={state.saves} send={send} openFile={openFile} />
      </Sheet>
    );
  }
  if (open === undefined) return null;
  if (open === "reader") return <OpenBook reader={library!.reader!} bookmarked={bookmarked} send={send} />;
  const tabs =
    library &&
    Object.entries(labels).map(([action, label]) => (
      <Act key={action} action={action} send={send} class="tab" aria-current={action === open}>
        {label}
      </Act>
    ));
  return (
    <Sheet label={labels[open]} tabs={tabs} onClose={() => send({ action: "close" })}>
      {open === "search" && <SearchPanel search={library!.search!} canWalk={library!.canWalk} send={send} />}
      {open === "inspect" && <InspectionPanel inspection={library!.inspect!} send={send} />}
      {open === "bookmarks" && <BookmarksPanel bookmarks={bookmarks!} send={send} openFile={openFile} />}
    </Sheet>
  );
}
