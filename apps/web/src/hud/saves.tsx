import { Copy, Trash } from "lucide";
import { useState } from "preact/hooks";
import type { SavedWorld, Saves, Send } from "../state.ts";
import { Icon } from "./icon.tsx";
import { Act, Entry, FileButton, Warning } from "./widgets.tsx";

/** Keep takes the bin's place, so a double click deletes nothing. */
function Item({ item: { name, detail, isOpen }, send }: { item: SavedWorld; send: Send }) {
  const [isDoomed, setDoomed] = useState(false);
  return (
    <li class={isDoomed ? "bookmark doomed" : "bookmark"}>
      <button type="button" class="card" aria-current={isOpen} onClick={() => send({ action: "openSave", name })}>
        {name}
        <span class="faint">{isDoomed ? "Delete it for good?" : `${detail}${isOpen ? " · open" : ""}`}</span>
      </button>
      {isDoomed ? (
        <>
          <button key="delete" type="button" class="warning" onClick={() => send({ action: "deleteSave", name })}>
            Delete
          </button>
          <button key="keep" type="button" onClick={() => setDoomed(false)}>
            Keep
          </button>
        </>
      ) : (
        <>
          <button
            type="button"
            class="quiet"
            aria-label={`Copy ${name}`}
            onClick={() => send({ action: "copySave", name })}
          >
            <Icon shape={Copy} />
          </button>
          <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={() => setDoomed(true)}>
            <Icon shape={Trash} />
          </button>
        </>
      )}
    </li>
  );
}

interface Props {
  saves: Saves;
  send: Send;
  openFile(file: File): void;
}

export function SavesPanel({ saves: { items, present, error }, send, openFile }: Props) {
  return (
    <>
      <Entry
        label="Name"
        placeholder="Its name"
        button="New world"
        onEnter={(name) => send({ action: "newSave", name })}
      />
      <p class="faint">Each stroke is kept as you make it, in: {present}</p>
      <Warning text={error} />
      <ul class="cards">
        {items.map((item) => (
          <Item key={item.name} item={item} send={send} />
        ))}
      </ul>
      <div class="row">
        <FileButton onFile={openFile}>Open a file</FileButton>
        <Act action="download" send={send}>
          Download this one
        </Act>
      </div>
    </>
  );
}
