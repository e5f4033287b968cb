import { touchOnly } from "../input.ts";
import { hasPicture, type Row, type Send, type State } from "../state.ts";
import { Sheet } from "./dialog.tsx";
import { Table } from "./table.tsx";

const gestures: Row[] = [
  { name: "Left thumb", value: "Move" },
  { name: "Drag", value: "Look around" },
  { name: "Pinch", value: "Closer and farther" },
  { name: "Tap", value: "Choose a thing; tap again to open it" },
];

export function Help({ state, send, onClose }: { state: State; send: Send; onClose(): void }) {
  const keys = (state.help ?? []).map((row) => ({ name: row.keys, value: row.text }));
  const hasGestures = touchOnly && hasPicture(state);
  return (
    <Sheet label="Controls" class="narrow" onClose={onClose}>
      <label class="volume">
        Volume
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={state.sound?.muted ? 0 : state.sound?.volume}
          onInput={(event) => send({ action: "volume", value: event.currentTarget.valueAsNumber })}
        />
      </label>
      {hasGestures && <Table class="controls" label="Touch" rows={gestures} />}
      {touchOnly && <h3>With a keyboard</h3>}
      <Table class="controls" label="Keys and mouse" rows={keys} />
      <p class="faint">Paste a link or drop a file anywhere to open it.</p>
    </Sheet>
  );
}
