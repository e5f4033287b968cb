// Loads the WebAssembly module, and declares what binding/engine.cpp exports.
import scriptUrl from "@engine/engine.js?url";
import wasmUrl from "@engine/engine.wasm?url";
import { reserveMemory } from "./memory.ts";
import type { Store } from "./storage.ts";

export type Effect =
  | { kind: "notice" | "log" | "copyText" | "shareLink"; text: string }
  | { kind: "saveFile"; fileName: string; bytes: Uint8Array<ArrayBuffer> }
  | {
      kind: "savePicture";
      fileName: string;
      bytes: Uint8Array<ArrayBuffer>;
      width: number;
      chunks: Uint8Array<ArrayBuffer>;
    }
  | { kind: "lockPointer" | "freePointer" | "toggleFullScreen" };

/** In the order of app::PointerEvent::Phase. */
export const pointerPhases = ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const;

/** Its RGBA bytes are the engine's own, and last until the next frame. */
export interface Picture {
  bytes: Uint8Array;
  width: number;
  height: number;
}

/** The window gets this event when another thread has drawn a picture. */
export const drawnEvent = "aleph-drawn";

export interface Engine {
  frame(seconds: number, width: number, height: number): boolean;
  /** The newest frame that the CPU has drawn, once. */
  takePicture(): Picture | undefined;
  /** Left and right by turns, at 48 kHz, for a multiple of 32 samples. They last until the next call. */
  mix(samples: number): Float32Array;
  /** A `State`, as JSON. */
  state(): string;
  takeEffects(): Effect[];
  command(json: string): void;
  openFile(name: string, bytes: Uint8Array): void;
  /** The bytes of the file that the last state's `entry` names. */
  placeFile(): Uint8Array;
  /** Takes an earlier state's `entry`, as JSON. */
  restore(json: string, fileBytes: Uint8Array): void;
  changesSettings(link: string): boolean;
  setSize(width: number, height: number): void;
  key(code: string, down: boolean): void;
  learnKey(code: string, typed: string): void;
  /** Returns whether a key had a meaning. */
  answerInput(): boolean;
  wheel(notchesAway: number): void;
  setPointerLocked(locked: boolean): void;
  releaseAll(): void;
  pointer(
    event: Record<"phase" | "id" | "x" | "y" | "movementX" | "movementY", number> &
      Record<"touch" | "secondary", boolean>,
  ): void;
  gamepad(
    pad: Record<"leftX" | "leftY" | "rightX" | "rightY" | "lift" | "others", number> &
      Record<"jump" | "run" | "select" | "close", boolean>,
  ): void;
}

export interface Host {
  /** A selector. */
  canvas: string;
  link: string;
  /** 0 where there are no threads. */
  cores: number;
  touchOnly: boolean;
  prefersStillness: boolean;
  cache: Store;
  userData: Store;
}

interface Module {
  Engine: new (host: Host & { onStarted(): void }) => Engine;
  getExceptionMessage(exception: unknown): [type: string, message: string | undefined];
}

let module: Module | undefined;

/** Nothing came. */
export class DownloadError extends Error {}
/** The host answered, but not with what the page needs. */
export class HostError extends Error {}

async function fetchFile(url: string, types: string[]): Promise<Response> {
  const name = new URL(url, location.href).pathname.split("/").at(-1);
  const response = await fetch(url).catch((error: unknown) => {
    throw new DownloadError(`${name}: ${messageOf(error)}`);
  });
  if (!response.ok) throw new HostError(`${name}: the host answered with status ${response.status}`);
  const type = response.headers.get("Content-Type") ?? "no type";
  if (!types.includes(type.split(";")[0]!.trim().toLowerCase())) {
    throw new HostError(`${name}: the host sent it as ${type}, and must send it as ${types[0]}`);
  }
  return response;
}

async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetchFile(wasmUrl, ["application/wasm"]);
  return WebAssembly.compileStreaming(response).catch((error: unknown) => {
    throw error instanceof TypeError ? new DownloadError(error.message) : error;
  });
}

/** A failed import does not say why, so the script is then fetched to find out. */
async function importScript(): Promise<{ default(settings: object): Promise<Module> }> {
  return import(/* @vite-ignore */ scriptUrl).catch(async (error: unknown) => {
    await fetchFile(scriptUrl, ["text/javascript", "application/javascript"]);
    throw error instanceof TypeError ? new DownloadError(error.message) : error;
  });
}

export async function startEngine(host: Host, onOutOfMemory: () => void): Promise<Engine> {
  const wasmMemory = reserveMemory();
  const [script, compiled] = await Promise.all([importScript(), compileEngine()]);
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
