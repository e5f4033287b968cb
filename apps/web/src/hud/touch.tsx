import { ChevronDown, ChevronUp, type IconNode } from "lucide";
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

/** Stand-ins for the two keys that no gesture replaces. */
export function UpAndDown({ holdKey }: { holdKey: HoldKey }) {
  const button = (label: string, code: string, shape: IconNode) => (
    <button
      type="button"
      class="glass"
      aria-label={label}
      onPointerDown={() => holdKey(code, true)}
      onPointerUp={() => holdKey(code, false)}
      onPointerCancel={() => holdKey(code, false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <Icon shape={shape} />
    </button>
  );
  return (
    <div class="up-and-down">
      {button("Up", "KeyE", ChevronUp)}
      {button("Down", "KeyQ", ChevronDown)}
    </div>
  );
}
