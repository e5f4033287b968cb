import type { Row } from "../state.ts";

export function Table({ rows, label, class: name }: { rows: Row[]; label: string; class: string }) {
  return (
    <table class={name} aria-label={label}>
      <tbody>
        {rows.map((row) => (
          <tr>
            <th scope="row">{row.name}</th>
            <td>{row.value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
