import { ChevronDown, ChevronUp } from "lucide";
import type { ComponentChildren } from "preact";
import type { Stick } from "../state.ts";
import { Icon } from "./icon.tsx";

export type HoldKey = (code: string, down: boolean) => void;

/** Under the thumb, or else resting where a thumb would find it. */
export function MoveStick({ stick }: { stick: Stick | undefined }) {
  const held = stick && {
    left: `${stick.x}px`,
    top: `${stick.y}px`,
    "--radius": `${stick.radius}px`,
    "--tilt-x": stick.tiltX,
    "--tilt-y": stick.tiltY,
  };
  return <div class={stick ? "stick held" : "stick"} style={held} aria-hidden="true" />;
}

interface HoldProps {
  label: string;
  code: string;
  holdKey: HoldKey;
  children: ComponentChildren;
}

/** Holds a key down for as long as it is touched. */
export function HoldButton({ label, code, holdKey, children }: HoldProps) {
  return (
    <button
      type="button"
      class="glass"
      aria-label={label}
      onPointerDown={() => holdKey(code, true)}
      onPointerUp={() => holdKey(code, false)}
      onPointerCancel={() => holdKey(code, false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {children}
    </button>
  );
}

/** Stand-ins for the two keys that no gesture replaces. */
export function UpAndDown({ holdKey }: { holdKey: HoldKey }) {
  return (
    <div class="up-and-down">
      <HoldButton label="Up" code="KeyE" holdKey={holdKey}>
        <Icon shape={ChevronUp} />
      </HoldButton>
      <HoldButton label="Down" code="KeyQ" holdKey={holdKey}>
        <Icon shape={ChevronDown} />
      </HoldButton>
    </div>
  );
}
