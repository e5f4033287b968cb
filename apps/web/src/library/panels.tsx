import { X } from "lucide";
import { Icon } from "../hud/icon.tsx";
import type { Send } from "../state.ts";
import { BookmarksPanel } from "./bookmarks.tsx";
import { InspectionPanel } from "./inspection.tsx";
import "./panels.css";
import { OpenBook } from "./open_book.tsx";
import { SearchPanel } from "./search.tsx";
import type { Library } from "./state.ts";
import { Act, Dialog } from "./widgets.tsx";

const tabs = [
  { action: "search", label: "Search" },
  { action: "inspect", label: "Inspect" },
  { action: "bookmarks", label: "Bookmarks" },
] as const;

export function hasOpenPanel(library: Library | undefined): boolean {
  return library?.reader !== undefined || tabs.some(({ action }) => library?.[action]);
}

export function LibraryPanels({ library, send }: { library: Library; send: Send }) {
  const { pointed, reader, search, inspect, bookmarks, canWalk } = library;
  if (reader) return <OpenBook reader={reader} send={send} />;
  if (pointed) {
    return (
      <div class="pointed glass">
        <p class="symbols">{pointed.title}</p>
        <p class="faint">{pointed.slot}</p>
      </div>
    );
  }
  const chosen = tabs.find(({ action }) => library[action]);
  if (!chosen) return null;
  return (
    <Dialog label={chosen.label} class="sheet" send={send}>
      <header>
        {tabs.map(({ action, label }) => (
          <Act key={action} action={action} send={send} class="tab" aria-current={action === chosen.action}>
            {label}
          </Act>
        ))}
        <Act action="close" send={send} class="quiet aside" aria-label="Close">
          <Icon shape={X} />
        </Act>
      </header>
      <div class="panel-body">
        {search && <SearchPanel search={search} canWalk={canWalk} send={send} />}
        {inspect && <InspectionPanel inspection={inspect} send={send} />}
        {bookmarks && <BookmarksPanel bookmarks={bookmarks} send={send} />}
      </div>
    </Dialog>
  );
}
