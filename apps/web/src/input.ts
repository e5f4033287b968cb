// Forwards the keyboard, pointers and gamepads to the app, which gives them their meaning.
import { pointerPhases, type Engine } from "./engine.ts";

export const touchOnly = matchMedia("(any-pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches;

/** The browser has a use of its own for these. */
const claimedKeys = new Set(["F1", "F3", "Slash"]);
const pixelsInNotch = 100;
const linesInNotch = 3;

export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
}

function belongsToPage({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (code === "Escape") return false;
  if (ctrlKey || metaKey || altKey || code === "F11" || takesText(target)) return true;
  if (!(target instanceof Element)) return false;
  if (code.startsWith("Arrow")) return target.matches("[type=radio]");
  return (code === "Space" || code === "Enter") && target.matches("a, button, input, summary");
}

function forwardKeys(engine: Engine, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent) => {
    if (belongsToPage(event)) return;
    if (claimedKeys.has(event.code)) event.preventDefault();
    if (!event.repeat) engine.key(event.code, true);
  };
  addEventListener("keydown", onKeyDown, { signal });
  // While Command is down, macOS does not say which other keys are let go.
  addEventListener("keyup", ({ key, code }) => (key === "Meta" ? engine.releaseAll() : engine.key(code, false)), {
    signal,
  });
  addEventListener("blur", () => engine.releaseAll(), { signal });
}

function forwardPointers(engine: Engine, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const locked = () => document.pointerLockElement === canvas;
  pointerPhases.forEach((type, phase) => {
    const forward = (event: PointerEvent) => {
      if (type === "pointerdown" && !locked()) canvas.setPointerCapture(event.pointerId);
      const { pointerId: id, offsetX: x, offsetY: y, movementX, movementY } = event;
      const touch = event.pointerType === "touch";
      engine.pointer({ phase, id, x, y, movementX, movementY, touch, secondary: event.button > 0 });
    };
    canvas.addEventListener(type, forward, { signal });
  });
  const onWheel = (event: WheelEvent) => {
    event.preventDefault(); // A pinch on a trackpad comes as a wheel, and would zoom the page.
    engine.wheel(-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? pixelsInNotch : linesInNotch));
  };
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  document.addEventListener("pointerlockchange", () => engine.setPointerLocked(locked()), { signal });
}

export function forwardInput(engine: Engine, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  forwardKeys(engine, signal);
  forwardPointers(engine, canvas, signal);
}

/** Gamepads have no events, so this is for each frame. The numbers are those of the standard mapping. */
export function forwardGamepad(engine: Engine): void {
  const pads = isSecureContext ? (navigator.getGamepads?.() ?? []) : [];
  const pad = pads.find((candidate) => candidate?.mapping === "standard");
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
  const button = (index: number) => pad?.buttons[index]?.value ?? 0;
  const [jump, select, run] = [button(0) > 0, button(2) > 0, button(4) > 0];
  engine.gamepad({ leftX, leftY, rightX, rightY, lift: button(7) - button(6), jump, run, select });
}
