// Loads the WebAssembly module, and declares what binding/engine.cpp exports.
import scriptUrl from "@engine/engine.js?url";
import wasmUrl from "@engine/engine.wasm?url";
import { reserveMemory } from "./memory.ts";
import type { Store } from "./storage.ts";

export type Effect =
  | { kind: "notice" | "log" | "copyText" | "shareLink"; text: string }
  | { kind: "saveFile"; fileName: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "savePicture"; fileName: string; bytes: Uint8Array<ArrayBuffer>; width: number }
  | { kind: "lockPointer" | "freePointer" | "toggleFullScreen" };

/** In the order of app::PointerEvent::Phase. */
export const pointerPhases = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

export interface Engine {
  frame(seconds: number, width: number, height: number): boolean;
  /** A `State`, as JSON. */
  state(): string;
  takeEffects(): Effect[];
  command(json: string): void;
  openFile(name: string, bytes: Uint8Array): void;
  changesSettings(link: string): boolean;
  setSize(width: number, height: number): void;
  key(code: string, down: boolean): void;
  wheel(notchesAway: number): void;
  setPointerLocked(locked: boolean): void;
  releaseAll(): void;
  pointer(
    event: Record<"phase" | "id" | "x" | "y" | "movementX" | "movementY", number> &
      Record<"touch" | "secondary", boolean>,
  ): void;
  gamepad(
    pad: Record<"leftX" | "leftY" | "rightX" | "rightY" | "lift", number> & Record<"jump" | "run" | "select", boolean>,
  ): void;
}

export interface Host {
  /** A selector. */
  canvas: string;
  link: string;
  /** 0 where there are no threads. */
  cores: number;
  touchOnly: boolean;
  cache: Store;
  userData: Store;
}

interface Module {
  Engine: new (host: Host & { onStarted(): void }) => Engine;
  getExceptionMessage(exception: unknown): [type: string, message: string | undefined];
}

let module: Module | undefined;

export class DownloadError extends Error {}

async function download<Result>(pending: Promise<Result>): Promise<Result> {
  try {
    return await pending;
  } catch (error) {
    throw error instanceof TypeError ? new DownloadError(error.message) : error;
  }
}

export async function startEngine(host: Host, onOutOfMemory: () => void): Promise<Engine> {
  const wasmMemory = reserveMemory();
  const [script, compiled] = await download(
    Promise.all([
      import(/* @vite-ignore */ scriptUrl) as Promise<{ default(settings: object): Promise<Module> }>,
      WebAssembly.compileStreaming(fetch(wasmUrl)),
    ]),
  );
  module = await script.default({
    wasmMemory,
    onOutOfMemory,
    mainScriptUrlOrBlob: scriptUrl,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance, module: object) => void) {
      WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled), reportError);
    },
  });
  const { Engine } = module;
  let engine!: Engine;
  await new Promise<void>((onStarted) => (engine = new Engine({ ...host, onStarted })));
  return engine;
}

/** Also for an exception from C++. */
export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  const fromEngine = Object.prototype.toString.call(error) === "[object WebAssembly.Exception]";
  return (fromEngine && module?.getExceptionMessage(error).findLast(Boolean)) || String(error);
}
