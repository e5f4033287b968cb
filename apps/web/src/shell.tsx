import { render } from "preact";
import { CpuCanvas } from "./cpu_canvas.ts";
import { carryOut, type Page } from "./effects.ts";
import { drawnEvent, type Engine } from "./engine.ts";
import { readFile } from "./files.ts";
import { PlaceHistory } from "./history.ts";
import { Hud, type Notice } from "./hud/hud.tsx";
import { forwardGamepad, forwardInput, takesText } from "./input.ts";
import { playFromFirstGesture } from "./speaker.ts";
import type { Command, State } from "./state.ts";
import { isWelcoming, offerWithoutWebGpu, takeQuestion } from "./welcome.ts";

/** Finer pixels than these cost more than they show. */
const mostPixelRatio = 2;
const refreshMilliseconds = 1000 / 60;
const flushMilliseconds = 100;
const mostFileMebibytes = 256;
const mostNotices = 5;

/** Runs the app's frames, and shows its state. */
export class Shell implements Page {
  readonly canvas: HTMLCanvasElement;
  readonly #root: HTMLElement;
  readonly #engine: Engine;
  readonly #stopped: AbortSignal;
  readonly #history: PlaceHistory;
  readonly #cpuCanvas: CpuCanvas;
  #json = "";
  #state!: State;
  #notices: Notice[] = [];
  #offeredText: string | undefined;
  #lastFrameAt = performance.now();

  constructor(engine: Engine, canvas: HTMLCanvasElement, root: HTMLElement, stopped: AbortSignal) {
    this.#engine = engine;
    this.canvas = canvas;
    this.#root = root;
    this.#stopped = stopped;
    this.#history = new PlaceHistory(engine);
    this.#cpuCanvas = new CpuCanvas(canvas);
  }

  /** `opened` is the address that the engine started with. */
  async start(opened: string): Promise<void> {
    forwardInput(this.#engine, this.canvas, this.#answerInput, this.#stopped);
    this.#listen();
    this.#listenToApp();
    playFromFirstGesture(this.#engine, () => !this.#state.shown, this.#stopped);
    if (this.#state.noDevice !== undefined) offerWithoutWebGpu();
    await this.#followAddress(opened === location.href);
    const timer = setInterval(() => this.#history.flush(), flushMilliseconds);
    this.#stopped.addEventListener("abort", () => clearInterval(timer));
    requestAnimationFrame(this.#frame);
  }

  notice(text: string): void {
    const notice = { text };
    this.#notices = [...this.#notices.filter((old) => old.text !== text), notice].slice(-mostNotices);
    const expire = () => {
      this.#notices = this.#notices.filter((old) => old !== notice);
      this.#show();
    };
    setTimeout(expire, 2500 + 50 * text.length); // Long enough to read.
    this.#show();
  }

  offerText = (text: string | undefined): void => {
    this.#offeredText = text;
    this.#show();
  };

  // Its effects follow at once, since browsers allow some of them only in answer to a click.
  #send = (command: Command): void => {
    this.#engine.command(JSON.stringify(command));
    this.#listenToApp();
  };

  #openFile = async (file: File): Promise<void> => {
    if (file.size > mostFileMebibytes * 2 ** 20) {
      return this.notice(`${file.name} is larger than the limit of ${mostFileMebibytes} MiB`);
    }
    const bytes = await readFile(file).catch(() => this.notice(`${file.name} is not a file that can be read`));
    if (bytes) this.#engine.openFile(file.name, bytes);
    this.#listenToApp();
  };

  #listen(): void {
    const options = { signal: this.#stopped };
    const onPaste = ({ target, clipboardData }: ClipboardEvent) => {
      const link = clipboardData?.getData("text");
      if (link && !takesText(target)) this.#send({ action: "link", link });
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const file = event.dataTransfer.files[0];
      if (file && event.type === "drop") void this.#openFile(file);
    };
    document.addEventListener("paste", onPaste, options);
    // A slow frame's successor starts at once: waiting for the display would idle every core.
    const onDrawn = () => performance.now() - this.#lastFrameAt > refreshMilliseconds && this.#advance();
    addEventListener(drawnEvent, onDrawn, options);
    addEventListener("dragover", onDrag, options);
    addEventListener("drop", onDrag, options);
    addEventListener("popstate", () => void this.#followAddress(false), options);
    document.addEventListener("visibilitychange", () => (this.#lastFrameAt = performance.now()), options);
  }

  #frame = (now: number): void => {
    if (this.#stopped.aborted) return;
    requestAnimationFrame(this.#frame);
    this.#advance(now);
  };

  #advance(now: number = performance.now()): void {
    this.#showPicture();
    if (document.hidden || (isWelcoming() && this.#state.shown && !this.#state.loading)) return;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const affordable = this.#state.onCpu ? CpuCanvas.mostPixelRatio(width, height) : Infinity;
    const ratio = Math.min(devicePixelRatio, mostPixelRatio, affordable);
    const seconds = Math.max(now - this.#lastFrameAt, 0) / 1000;
    this.#engine.setSize(width, height);
    forwardGamepad(this.#engine);
    if (!this.#engine.frame(seconds, Math.round(width * ratio), Math.round(height * ratio))) return;
    this.#lastFrameAt = Math.max(now, this.#lastFrameAt);
    this.#showPicture(); // Without threads, it is there already.
    this.#listenToApp();
  }

  #showPicture(): void {
    const picture = this.#engine.takePicture();
    if (picture) this.#cpuCanvas.show(picture);
  }

  #answerInput = (): boolean => {
    const meant = this.#engine.answerInput();
    this.#listenToApp();
    return meant;
  };

  #listenToApp(): void {
    const json = this.#engine.state();
    if (json !== this.#json) {
      this.#json = json;
      this.#state = JSON.parse(json) as State;
      this.#history.note(this.#state);
      this.#show();
    }
    for (const effect of this.#engine.takeEffects()) void carryOut(effect, this);
  }

  #show(): void {
    if (this.#stopped.aborted) return;
    this.canvas.toggleAttribute("data-still", this.#state.still);
    this.#cpuCanvas.visible = this.#state.onCpu;
    const title = `${this.#state.title} · Aleph`;
    if (document.title !== title) document.title = title;
    render(
      <Hud
        state={this.#state}
        notices={this.#notices}
        offeredText={this.#offeredText}
        send={this.#send}
        openFile={this.#openFile}
        holdKey={(code, down) => this.#engine.key(code, down)}
        closeOffer={() => this.offerText(undefined)}
      />,
      this.#root,
    );
  }

  async #followAddress(opened: boolean): Promise<void> {
    await this.#history.follow(opened, () => this.#listenToApp());
    const text = takeQuestion();
    if (text === undefined) return;
    this.#send({ action: "search" });
    this.#send({ action: "find", text });
  }
}
