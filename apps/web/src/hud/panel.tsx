import { X } from "lucide";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Props {
  title: string;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}

/**
 * A dialog in the middle of the page, or at the bottom of a phone. It takes the focus, to its `autofocus` element if
 * it has one, and gives it back. It is not modal, so that the HUD and the notices stay in reach.
 */
export function Panel({ title, class: name = "", onClose, children }: Props) {
  const titleId = useId();
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    (panel.current?.querySelector<HTMLElement>("[autofocus]") ?? panel.current)?.focus();
    return () => {
      if (before instanceof HTMLElement) before.focus();
    };
  }, []);
  return (
    <section ref={panel} class={`panel ${name}`} role="dialog" aria-labelledby={titleId} tabIndex={-1}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={onClose}>
          <Icon shape={X} />
        </button>
      </header>
      <div class="panel-body">{children}</div>
    </section>
  );
}
