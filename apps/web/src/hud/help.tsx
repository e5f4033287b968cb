import { touchOnly } from "../input.ts";
import type { Row, State } from "../state.ts";
import { Panel } from "./panel.tsx";
import { Table } from "./table.tsx";

const gestures: Row[] = [
  { name: "Left thumb", value: "Move" },
  { name: "Drag", value: "Look around" },
  { name: "Pinch", value: "Closer and farther" },
  { name: "Tap", value: "Choose a thing; tap again to open it" },
];

export function Help({ rows, onClose }: { rows: NonNullable<State["help"]>; onClose(): void }) {
  const keys = rows.map((row) => ({ name: row.keys, value: row.text }));
  return (
    <Panel title="Controls" onClose={onClose}>
      {touchOnly && <Table class="controls" label="Touch" rows={gestures} />}
      {touchOnly && <h3>With a keyboard</h3>}
      <Table class="controls" label="Keys and mouse" rows={keys} />
      <p class="faint">Paste a link or drop a file anywhere to open it.</p>
    </Panel>
  );
}
