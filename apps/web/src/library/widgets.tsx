import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row, Send } from "../state.ts";
import type { Run } from "./state.ts";

export function Runs({ runs }: { runs: Run[] }) {
  return (
    <>{runs.map(({ text, mark }) => (mark === "match" ? <mark>{text}</mark> : <span class={mark}>{text}</span>))}</>
  );
}

export function Facts({ rows, class: name }: { rows: Row[]; class: "shelf-mark" | "hexagon" }) {
  return (
    <dl class={name}>
      {rows.map((row) => (
        <div key={row.name}>
          <dt>{row.name}</dt>
          <dd>{row.value}</dd>
        </div>
      ))}
    </dl>
  );
}

type ActProps = JSX.IntrinsicElements["button"] & { action: string; send: Send };

/** A button whose command has no arguments. */
export function Act({ action, send, ...rest }: ActProps) {
  return <button type="button" onClick={() => send({ action })} {...rest} />;
}

interface DialogProps {
  label: string;
  class: string;
  send: Send;
  children: ComponentChildren;
}

/** Dims the room, and closes on a press beside it. A new label takes the focus, to its `autofocus` element if any. */
export function Dialog({ label, class: name, send, children }: DialogProps) {
  const dialog = useRef<HTMLElement>(null);
  useLayoutEffect(
    () => (dialog.current?.querySelector<HTMLElement>("[autofocus]") ?? dialog.current)?.focus(),
    [label],
  );
  // On the press: the tap that opened a book would otherwise end as a click here, and close it.
  const onPress = ({ target, currentTarget }: PointerEvent) => target === currentTarget && send({ action: "close" });
  return (
    <div class="backdrop" onPointerDown={onPress}>
      <section ref={dialog} class={name} role="dialog" aria-label={label} tabIndex={-1}>
        {children}
      </section>
    </div>
  );
}

interface EntryProps {
  label: string;
  placeholder: string;
  button: string;
  /** Whether the text stays, to be corrected. */
  keep?: boolean;
  onEnter(text: string): void;
}

/** A field and the button that sends it. */
export function Entry({ label, placeholder, button, keep, onEnter }: EntryProps) {
  const field = useRef<HTMLInputElement>(null);
  const onSubmit = (event: Event) => {
    event.preventDefault();
    onEnter(field.current?.value ?? "");
    if (!keep) field.current?.form?.reset();
  };
  return (
    <form class="entry" onSubmit={onSubmit}>
      <input
        ref={field}
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
      <button type="submit" class="primary">
        {button}
      </button>
    </form>
  );
}

export function Warning({ text }: { text: string | undefined }) {
  return text === undefined ? null : (
    <p class="warning" role="alert">
      {text}
    </p>
  );
}
