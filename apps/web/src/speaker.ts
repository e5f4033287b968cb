// Plays the engine's mix through Web Audio, as buffers that follow each other to the sample.
import type { Engine } from "./engine.ts";

const sampleRate = 48_000;
const bufferSamples = 2048;
const pollMilliseconds = 20;
/** Seconds that lie ready ahead of the ear. More outlasts a longer task, and makes each step sound later. */
const lead = { least: 0.12, most: 0.6, recovery: 0.0002 };

class Speaker {
  readonly #engine: Engine;
  readonly #context = new AudioContext({ sampleRate });
  #nextSample = 0;
  #lead = lead.least;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  wake(): void {
    this.#context.resume().catch(() => {}); // It fails where there is no audio device.
  }

  close(): void {
    void this.#context.close();
  }

  fill(isLoading: boolean): void {
    if (this.#context.state !== "running") return;
    const now = this.#context.currentTime;
    const ranDry = this.#nextSample < now * sampleRate;
    if (ranDry && this.#nextSample > 0) this.#lead *= 1.5;
    if (ranDry) this.#nextSample = Math.ceil((now + 0.02) * sampleRate);
    this.#lead = Math.min(Math.max(this.#lead - lead.recovery, lead.least), lead.most);
    while (this.#nextSample < (now + (isLoading ? lead.most : this.#lead)) * sampleRate) this.#queue();
  }

  #queue(): void {
    const samples = this.#engine.mix(bufferSamples);
    const buffer = new AudioBuffer({ length: bufferSamples, numberOfChannels: 2, sampleRate });
    for (const ear of [0, 1]) {
      const channel = buffer.getChannelData(ear);
      for (let index = 0; index < bufferSamples; ++index) channel[index] = samples[2 * index + ear]!;
    }
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#nextSample / sampleRate);
    this.#nextSample += bufferSamples;
  }
}

/** A browser lets a page sound only after a gesture. A hidden page falls silent. */
export function playFromFirstGesture(engine: Engine, isLoading: () => boolean, stopped: AbortSignal): void {
  let speaker: Speaker | undefined;
  const onGesture = (): void => {
    if (navigator.userActivation?.isActive === false) return;
    speaker ??= new Speaker(engine);
    speaker.wake();
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, onGesture, { capture: true, signal: stopped });
  const timer = setInterval(() => document.hidden || speaker?.fill(isLoading()), pollMilliseconds);
  stopped.addEventListener("abort", () => {
    clearInterval(timer);
    speaker?.close();
  });
}
