import { Trash } from "lucide";
import { Icon } from "../hud/icon.tsx";
import type { Send } from "../state.ts";
import type { Bookmarks } from "./state.ts";
import { Act, Entry } from "./widgets.tsx";

export function BookmarksPanel({ bookmarks, send }: { bookmarks: Bookmarks; send: Send }) {
  return (
    <>
      <Entry
        label="Name"
        placeholder={bookmarks.suggestion}
        button="Bookmark"
        onEnter={(name) => send({ action: "addBookmark", name })}
      />
      {bookmarks.items.length === 0 && (
        <p class="faint">No bookmarks yet. Without one, a page is hard to find twice.</p>
      )}
      <ul class="cards">
        {bookmarks.items.map(({ id, name, detail }) => (
          <li key={id} class="bookmark">
            <button type="button" class="card" onClick={() => send({ action: "openBookmark", id })}>
              {name}
              <span class="faint">{detail}</span>
            </button>
            <button
              type="button"
              class="quiet"
              aria-label={`Remove ${name}`}
              onClick={() => send({ action: "removeBookmark", id })}
            >
              <Icon shape={Trash} />
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <Act action="randomJump" send={send}>
          Jump to a random room
        </Act>
        {bookmarks.canGoBack && (
          <Act action="goBack" send={send}>
            Undo the last jump
          </Act>
        )}
      </div>
    </>
  );
}
