import { render } from "preact";
import { carryOut, type Page } from "./effects.ts";
import type { Engine } from "./engine.ts";
import { Hud, type Notice } from "./hud/hud.tsx";
import { forwardGamepad, forwardInput, takesText } from "./input.ts";
import type { Command, State } from "./state.ts";

/** Finer pixels than these cost more than they show. */
const mostPixelRatio = 2;
/** Safari stops a page that changes its address much more often. */
const addressMilliseconds = 400;
const mostFileMebibytes = 256;
const mostNotices = 5;

/** Runs the app's frames, shows its state, and keeps the address bar on its view. */
export class Shell implements Page {
  readonly canvas: HTMLCanvasElement;
  readonly #root: HTMLElement;
  readonly #engine: Engine;
  readonly #stopped: AbortSignal;
  #json = "";
  #state!: State;
  #notices: Notice[] = [];
  #offeredText: string | undefined;
  #lastFrameAt = performance.now();
  #lastAddress = location.href;

  constructor(engine: Engine, canvas: HTMLCanvasElement, root: HTMLElement, stopped: AbortSignal) {
    this.#engine = engine;
    this.canvas = canvas;
    this.#root = root;
    this.#stopped = stopped;
  }

  start(): void {
    forwardInput(this.#engine, this.canvas, this.#stopped);
    this.#listen();
    this.#listenToApp();
    const timer = setInterval(() => this.#writeAddress(), addressMilliseconds);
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
    const bytes = await file.arrayBuffer().catch(() => this.notice(`${file.name} is not a file that can be read`));
    if (bytes) this.#engine.openFile(file.name, new Uint8Array(bytes));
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
    addEventListener("dragover", onDrag, options);
    addEventListener("drop", onDrag, options);
    addEventListener("hashchange", () => this.#followAddress(), options);
    document.addEventListener("visibilitychange", () => (this.#lastFrameAt = performance.now()), options);
  }

  #frame = (now: number): void => {
    if (this.#stopped.aborted) return;
    requestAnimationFrame(this.#frame);
    if (document.hidden) return;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const ratio = Math.min(devicePixelRatio, mostPixelRatio);
    const seconds = Math.max(now - this.#lastFrameAt, 0) / 1000;
    this.#engine.setSize(width, height);
    forwardGamepad(this.#engine);
    if (!this.#engine.frame(seconds, Math.round(width * ratio), Math.round(height * ratio))) return;
    this.#lastFrameAt = now;
    this.#listenToApp();
  };

  #listenToApp(): void {
    const json = this.#engine.state();
    if (json !== this.#json) {
      this.#json = json;
      this.#state = JSON.parse(json) as State;
      this.#show();
    }
    for (const effect of this.#engine.takeEffects()) void carryOut(effect, this);
  }

  #show(): void {
    if (this.#stopped.aborted) return;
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

  #followAddress(): void {
    if (this.#engine.changesSettings(location.href)) return location.reload();
    this.#lastAddress = location.href;
    this.#send({ action: "link", link: location.href });
  }

  #writeAddress(): void {
    const { settings, link } = this.#state;
    const address = `${location.origin}${location.pathname}${settings && "?"}${settings}#${link}`;
    // An address that the visitor has changed, and that has not been followed yet, stays.
    if (location.href !== this.#lastAddress || address === this.#lastAddress) return;
    history.replaceState(null, "", address);
    this.#lastAddress = location.href;
  }
}
