import "@fontsource/ubuntu/latin-400.css";
import "@fontsource/ubuntu-mono/latin-400.css";
import "./theme.css";

import { render } from "preact";
import { DownloadError, HostError, messageOf, startEngine } from "./engine.ts";
import { LoadingScreen, ProblemScreen, type Problem } from "./hud/screens.tsx";
import { touchOnly } from "./input.ts";
import { MemoryError } from "./memory.ts";
import { installServiceWorker, reloadForIsolation } from "./offline.ts";
import { Shell } from "./shell.tsx";
import { Store } from "./storage.ts";
import { leaveWelcome, prepareWelcome } from "./welcome.ts";

/** Each thread is a worker with its own copy of the runtime. */
const mostCores = 16;

const canvas = document.querySelector<HTMLCanvasElement>("#picture")!;
const root = document.querySelector<HTMLElement>("#interface")!;
const running = new AbortController();

function stop(problem: Problem, detail: string): void {
  if (running.signal.aborted) return;
  running.abort();
  leaveWelcome();
  document.exitPointerLock?.();
  render(<ProblemScreen problem={problem} detail={detail} />, root);
}

function fail(error: unknown): void {
  const detail = messageOf(error);
  if (error instanceof MemoryError) return stop("memory", detail);
  if (error instanceof DownloadError) return stop("download", detail);
  if (error instanceof HostError) return stop("host", detail);
  const tooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  stop(tooOld ? "browser" : "fault", detail);
}

async function start(): Promise<void> {
  prepareWelcome();
  const loading = { progress: 0, steps: [{ name: "Fetching the engine", done: 0, total: 1 }] };
  render(<LoadingScreen title="Endless worlds" loading={loading} />, root);
  if (await reloadForIsolation()) return;
  const host = {
    canvas: `#${canvas.id}`,
    link: location.href,
    cores: crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, mostCores) : 0,
    touchOnly,
    prefersStillness: matchMedia("(prefers-reduced-motion: reduce)").matches,
    cache: new Store("aleph-cache", { durable: false }),
    userData: new Store("aleph-user-data", { durable: true }),
  };
  const engine = await startEngine(host, () => stop("memory", "an allocation failed"));
  await new Shell(engine, canvas, root, running.signal).start(host.link);
  await installServiceWorker();
}

// Browsers' extensions and chat apps run scripts of their own in the page, and their errors are not ours.
const isOurs = (source: string | undefined) => source?.includes(new URL("assets/", location.href).href) ?? true;
addEventListener("error", (event) => isOurs(event.filename) && fail(event.error ?? event.message));
addEventListener("unhandledrejection", ({ reason }) => isOurs((reason as Error | undefined)?.stack) && fail(reason));
start().catch(fail);
