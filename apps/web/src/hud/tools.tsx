import type { Build, Send, ToolButton } from "../state.ts";
import { Icon, iconOf } from "./icon.tsx";
import "./tools.css";
import { Act, keepFocusOnWorld } from "./widgets.tsx";

interface Props {
  build: Build;
  send: Send;
}

/** A field that kept the focus would take the keys that move. */
function letGo(event: Event): void {
  (event.currentTarget as HTMLElement).blur();
}

function Buttons({ buttons, send }: { buttons: ToolButton[]; send: Send }) {
  return buttons.map(({ action, label, hint, chosen, disabled }) => (
    <Act
      key={action}
      action={action}
      send={send}
      title={hint}
      aria-pressed={chosen}
      disabled={disabled === true}
      onMouseDown={keepFocusOnWorld}
    >
      <Icon shape={iconOf(action)} />
      {label}
    </Act>
  ));
}

function Stuffs({ build: { stuffs, colour }, send }: Props) {
  if (!stuffs || !colour) return null;
  const choose = (name: string) => send({ action: "stuff", name });
  return (
    <div class="stuffs" role="group" aria-label="Stuff">
      {stuffs.map(({ name, swatch, chosen }) => (
        <button
          key={name}
          type="button"
          title={name}
          aria-label={name}
          aria-pressed={chosen}
          style={{ background: swatch }}
          onMouseDown={keepFocusOnWorld}
          onClick={() => choose(name)}
        />
      ))}
      <input
        type="color"
        aria-label="A plain colour"
        title="A plain colour"
        data-chosen={colour.chosen}
        value={colour.value}
        onClick={() => choose(colour.value)}
        onInput={(event) => choose(event.currentTarget.value)}
        onChange={letGo}
      />
      <output>{stuffs.find(({ chosen }) => chosen)?.name ?? "colour"}</output>
    </div>
  );
}

function List({ build: { list }, send }: Props) {
  if (!list) return null;
  const onChange = (event: Event & { currentTarget: HTMLSelectElement }) => {
    send({ action: list.action, value: event.currentTarget.selectedIndex });
    letGo(event);
  };
  return (
    <select aria-label={list.label} value={list.chosen} onChange={onChange}>
      {list.names.map((name, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Tools({ build, send }: Props) {
  return (
    <section class="tools glass" aria-label="Tools">
      <div class="tool-options">
        <Buttons buttons={build.options} send={send} />
        <List build={build} send={send} />
        {build.sliders.map(({ action, label, value, most, text }) => (
          <label key={action} title={label}>
            {build.namesSliders && <span>{label}</span>}
            <input
              type="range"
              aria-label={label}
              aria-valuetext={text}
              min={0}
              max={most}
              value={value}
              onInput={(event) => send({ action, value: event.currentTarget.valueAsNumber })}
              onPointerUp={letGo}
            />
            <output>{text}</output>
          </label>
        ))}
        <Stuffs build={build} send={send} />
      </div>
      <div class="tool-buttons">
        <Buttons buttons={build.tools} send={send} />
        {build.progress !== undefined && <progress aria-label="Photograph" value={build.progress} />}
      </div>
      <p>{build.hint}</p>
    </section>
  );
}
