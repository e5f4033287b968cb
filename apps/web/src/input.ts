// Forwards the keyboard, pointers and gamepads to the app, which gives them their meaning.
import { pointerPhases, type Engine } from "./engine.ts";
import { isWelcoming } from "./welcome.ts";

export const touchOnly = matchMedia("(any-pointer: coarse)").matches && !matchMedia("(any-pointer: fine)").matches;

const pixelsInNotch = 100;
const linesInNotch = 3;

export function takesText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
}

function belongsToPage({ code, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (isWelcoming()) return true;
  if (code === "Escape") return false;
  if (ctrlKey || metaKey || altKey || code === "F11" || takesText(target)) return true;
  if (!(target instanceof Element)) return false;
  if (code.startsWith("Arrow")) return target.matches("[type=radio]");
  return (code === "Space" || code === "Enter") && target.matches("a, button, input, summary");
}

function shortcutOf({ key, target, ctrlKey, metaKey, shiftKey }: KeyboardEvent): "Undo" | "Redo" | undefined {
  if (!(ctrlKey || metaKey) || takesText(target) || !/^[zy]$/i.test(key)) return undefined;
  return key.toLowerCase() === "z" && !shiftKey ? "Undo" : "Redo";
}

/** Has the app act at once, and returns whether a key had a meaning. */
type Answer = () => boolean;

/** Only Chromium tells the whole layout. Elsewhere each key is learnt as it is pressed. */
async function learnLayout(engine: Engine): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, typed] of layout ?? []) engine.learnKey(code, typed);
}

function forwardKeys(engine: Engine, answer: Answer, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent) => {
    const shortcut = shortcutOf(event);
    if (shortcut) for (const down of [true, false]) engine.key(shortcut, down);
    if (shortcut && answer()) event.preventDefault();
    if (belongsToPage(event)) return;
    if (event.key.length === 1) engine.learnKey(event.code, event.key.toLowerCase());
    if (event.repeat) return;
    engine.key(event.code, true);
    // Else its letter would land in the field of a panel that it opened, or F3 would open the browser's search.
    if (answer() && event.code !== "Escape") event.preventDefault();
  };
  void learnLayout(engine);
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

export function forwardInput(engine: Engine, canvas: HTMLCanvasElement, answer: Answer, signal: AbortSignal): void {
  forwardKeys(engine, answer, signal);
  forwardPointers(engine, canvas, signal);
  canvas.addEventListener("click", answer, { signal }); // Safari locks the pointer only from within this handler.
}

/** Gamepads have no events, so this is for each frame. The numbers are those of the standard mapping. */
export function forwardGamepad(engine: Engine): void {
  const pads = isSecureContext ? (navigator.getGamepads?.() ?? []) : [];
  const pad = pads.find((candidate) => candidate?.mapping === "standard");
  const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
  const button = (index: number) => pad?.buttons[index]?.value ?? 0;
  const [jump, close, select, run] = [button(0) > 0, button(1) > 0, button(2) > 0, button(4) > 0];
  // In the order of app::Gamepad::kOthers.
  const others = [3, 5, 11, 8, 9, 12, 13, 14, 15].reduce(
    (bits, index, bit) => bits | (Math.ceil(button(index)) << bit),
    0,
  );
  engine.gamepad({ leftX, leftY, rightX, rightY, lift: button(7) - button(6), jump, run, select, close, others });
}
