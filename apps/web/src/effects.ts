// What the app asks of the page.
import type { Effect } from "./engine.ts";
import { touchOnly } from "./input.ts";

export interface Page {
  canvas: HTMLCanvasElement;
  notice(text: string): void;
  /** For a browser that keeps its clipboard to itself. */
  offerText(text: string): void;
}

async function copy(text: string, confirmation: string, page: Page): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    page.notice(confirmation);
  } catch {
    page.offerText(text);
  }
}

async function share(query: string, page: Page): Promise<void> {
  const url = `${location.origin}${location.pathname}#${query}`;
  if (touchOnly && "share" in navigator) {
    try {
      return await navigator.share({ title: document.title, url });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copy(url, "Link copied", page);
}

function save(contents: Blob, fileName: string, page: Page): void {
  const keptMilliseconds = 60_000;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), keptMilliseconds);
  page.notice(`Saved ${fileName}`);
}

async function encodePicture({ bytes, width, chunks }: Effect & { kind: "savePicture" }): Promise<Blob> {
  const headBytes = 33;
  const image = new ImageData(new Uint8ClampedArray(bytes.buffer), width);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  const png = await canvas.convertToBlob();
  return new Blob([png.slice(0, headBytes), chunks, png.slice(headBytes)], { type: png.type });
}

async function toggleFullScreen(page: Page): Promise<void> {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    page.notice("This browser does not allow full screen here.");
  }
}

async function lockPointer(canvas: HTMLCanvasElement): Promise<void> {
  try {
    await canvas.requestPointerLock();
  } catch {
    // Browsers refuse for a moment after Esc. Dragging still looks around.
  }
}

export async function carryOut(effect: Effect, page: Page): Promise<void> {
  switch (effect.kind) {
    case "notice":
      return page.notice(effect.text);
    case "log":
      return console.info(`aleph: ${effect.text}`);
    case "copyText":
      return copy(effect.text, "Copied", page);
    case "shareLink":
      return share(effect.text, page);
    case "saveFile":
      return save(new Blob([effect.bytes], { type: "application/octet-stream" }), effect.fileName, page);
    case "savePicture":
      return save(await encodePicture(effect), effect.fileName, page);
    case "lockPointer":
      return lockPointer(page.canvas);
    case "freePointer":
      return document.exitPointerLock?.();
    case "toggleFullScreen":
      return toggleFullScreen(page);
  }
}
