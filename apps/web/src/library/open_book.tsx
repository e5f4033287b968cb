import { ChevronLeft, ChevronRight } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../hud/icon.tsx";
import type { Send } from "../state.ts";
import { usePageTurning } from "./gestures.ts";
import "./open_book.css";
import type { Reader } from "./state.ts";
import { Act, Dialog, Facts, Runs } from "./widgets.tsx";

interface Props {
  reader: Reader;
  send: Send;
}

/** A gallery from above: its walls, its shelves and its air shaft. */
function Emblem() {
  const corners = "1,0 0.5,0.866 -0.5,0.866 -1,0 -0.5,-0.866 0.5,-0.866";
  return (
    <svg class="emblem" viewBox="-1.05 -1 2.1 2" aria-hidden="true" fill="none" stroke="currentcolor">
      <polygon points={corners} stroke-width="0.06" />
      <polygon points={corners} stroke-width="0.04" transform="scale(0.8)" />
      <polygon points={corners} fill="currentcolor" stroke="none" transform="scale(0.32)" />
    </svg>
  );
}

function Flyleaf({ reader, send }: Props) {
  return (
    <div class="flyleaf">
      <Emblem />
      <p class="imprint">The Library of Babel</p>
      <h2>{reader.title}</h2>
      <Facts class="shelf-mark" rows={reader.shelfMark} />
      <Facts class="hexagon" rows={reader.hexagon} />
      <div class="row">
        {reader.elsewhere && (
          <Act action="goThere" send={send} class="primary">
            Go there
          </Act>
        )}
        <Act action="copyLink" send={send}>
          Link
        </Act>
        <Act action={reader.bookmarked ? "removeBookmark" : "addBookmark"} send={send} aria-pressed={reader.bookmarked}>
          Bookmark
        </Act>
        <Act action="markWords" send={send} aria-pressed={reader.markWords}>
          Mark words
        </Act>
        <Act action="inspect" send={send}>
          Inspect
        </Act>
        <Act action="copyPage" send={send}>
          Copy text
        </Act>
        <Act action="savePage" send={send}>
          Save page
        </Act>
        <Act action="saveBook" send={send}>
          Save book
        </Act>
        <Act action="savePlace" send={send}>
          Save .babel
        </Act>
      </div>
    </div>
  );
}

function Leaf({ reader, send }: Props) {
  const leaf = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const matchTop = leaf.current?.querySelector("mark")?.offsetTop ?? 0;
    leaf.current?.scrollTo(0, matchTop - leaf.current.clientHeight / 3);
  }, [reader.title, reader.page]);
  return (
    <div
      ref={leaf}
      class="leaf"
      role="document"
      aria-label={`Page ${reader.page}`}
      tabIndex={0}
      autofocus
      {...usePageTurning(send)}
    >
      <p class="symbols" translate={false}>
        <Runs runs={reader.runs} />
      </p>
    </div>
  );
}

function Footer({ reader: { page, pages, matchPage }, send }: Props) {
  const field = useRef<HTMLInputElement>(null);
  // Not a `value`: any other change of state would wipe a number that is half typed.
  const showPage = () => void (field.current && (field.current.value = String(page)));
  useLayoutEffect(showPage, [page]);
  const onChange = () => {
    const typed = Number.parseInt(field.current?.value ?? "", 10);
    showPage();
    if (Number.isFinite(typed)) send({ action: "page", page: typed });
  };
  return (
    <footer>
      <Act action="previousPage" send={send} aria-label="Previous page">
        <Icon shape={ChevronLeft} />
      </Act>
      <input
        ref={field}
        aria-label="Page number"
        inputMode="numeric"
        maxLength={3}
        onChange={onChange}
        onFocus={() => field.current?.select()}
      />
      <span>of {pages}</span>
      <Act action="nextPage" send={send} aria-label="Next page">
        <Icon shape={ChevronRight} />
      </Act>
      {matchPage && (
        <button type="button" onClick={() => send({ action: "page", page: matchPage })}>
          Your text
        </button>
      )}
      <Act action="close" send={send} class="aside">
        Close
      </Act>
    </footer>
  );
}

export function OpenBook(props: Props) {
  return (
    <Dialog label="The open book" class="book" send={props.send}>
      <Flyleaf {...props} />
      <Leaf {...props} />
      <Footer {...props} />
    </Dialog>
  );
}
