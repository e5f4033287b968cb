import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { findProgram } from "./programs.ts";
import { serveSite, type Site } from "./site.ts";

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
// Without all four, the software adapter's pictures stay blank.
const args = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const patienceMilliseconds = 120_000;

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export interface Setting extends BrowserContextOptions {
  /** Whether the host sends the COOP and COEP headers. */
  headers?: boolean;
  /** Runs in the page before its own scripts. */
  prepare?: () => void;
}

/** Chromium's software adapter is slow, so the picture is small. */
export const desktop: Setting = { viewport: { width: 640, height: 360 }, deviceScaleFactor: 0.5 };
export const phone: Setting = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 0.5,
  hasTouch: true,
  isMobile: true,
};
/** No WebGPU, no threads and no service worker. The Library is not drawn, so there this is the quickest. */
export const chatApp: Setting = {
  ...phone,
  headers: false,
  prepare: () => {
    Reflect.deleteProperty(Navigator.prototype, "gpu");
    Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  },
};

/** A laptop's browser without WebGPU. */
export const plainLaptop: Setting = { viewport: { width: 1280, height: 800 }, prepare: chatApp.prepare };

type Point = [x: number, y: number];

function countFrames(): void {
  const counter = Object.assign(globalThis, { drawnFrames: 0 });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...words: [ImageData, number, number]) {
    counter.drawnFrames++;
    Reflect.apply(putImageData, this, words);
  };
  if (!("GPUCanvasContext" in globalThis)) return; // A blank page has none.
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    counter.drawnFrames++;
    return getCurrentTexture.call(this);
  };
}

export class Visitor {
  readonly page: Page;
  readonly site: Site;
  /** The console's errors and warnings, and uncaught exceptions. A test that expects some takes them out. */
  readonly errors: string[] = [];

  constructor(page: Page, site: Site) {
    this.page = page;
    this.site = site;
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.errors.push(message.text()));
  }

  /** Opens the site with a query or a fragment after its address, and waits for the HUD. */
  async open(link: string): Promise<void> {
    await this.page.goto(this.site.url + link);
    await this.shown();
  }

  async shown(): Promise<void> {
    const stopped = this.page.locator("#interface:not(:has(.hud)) [role=alert]");
    await this.page.getByRole("navigation", { name: "Actions" }).or(stopped).waitFor();
    assert.equal(await stopped.count(), 0, await this.page.locator("#interface").innerText());
  }

  /** Waits until nothing more is on its way. */
  async loaded(): Promise<void> {
    await this.page.getByRole("progressbar").waitFor({ state: "detached" });
  }

  /** Waits until so many more frames have been drawn, or the picture has converged. */
  async frames(count: number): Promise<void> {
    const drawn = await this.page.evaluate<number>("drawnFrames");
    await this.page.waitForFunction(`drawnFrames >= ${drawn + count} || document.querySelector("[data-still]")`);
  }

  /** Holds a finger at the end of a drag until something has happened. */
  async drag(from: Point, to: Point, happened: () => Promise<unknown>): Promise<void> {
    const browserItself = await this.page.context().newCDPSession(this.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: Point[]) =>
      browserItself.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await touch("touchStart", from);
    await touch("touchMove", to);
    await happened();
    await touch("touchEnd");
  }

  /** Once the camera has stopped. */
  async restingAddress(): Promise<string> {
    const before = this.page.url();
    await Promise.all([this.frames(3), this.page.waitForTimeout(1000)]);
    return this.page.url() === before ? before : this.restingAddress();
  }

  /** Of several, the last: that is the topmost dialog's. */
  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  press(button: string): Promise<void> {
    return this.button(button).click();
  }

  field(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** The marked text of the open book. */
  get match(): Locator {
    return this.page.getByRole("document").locator("mark");
  }

  async read(text: string): Promise<void> {
    if (!(await this.field("Text to find").isVisible())) await this.press("Search");
    await this.field("Text to find").fill(text);
    await this.press("Read");
  }

  paste(text: string): Promise<boolean> {
    return this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", pasted);
      return document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async notice(text: string | RegExp): Promise<void> {
    await this.page.getByRole("status").getByText(text).waitFor();
  }

  /** A parameter in the address bar's fragment, once it is there and has another value than `old`. */
  async parameter(name: string, old: string | null = null): Promise<string> {
    const changed = await this.page.waitForFunction(
      ([key, before]) => {
        const value = new URLSearchParams(location.hash.slice(1)).get(key);
        return value !== before && value;
      },
      [name, old] as const,
      { polling: 100 },
    );
    return (await changed.jsonValue()) as string;
  }
}

/** A test in a fresh profile, on a site of its own. It fails on any error in the console. */
export function browserTest(name: string, setting: Setting, body: (visitor: Visitor) => Promise<void>): void {
  const skip = !executablePath && !process.env.CI && "found no Chromium";
  void test(name, { skip }, async (context) => {
    assert.ok(executablePath, "found no Chromium");
    const { headers = true, prepare, ...options } = setting;
    const site = await serveSite({ headers });
    context.after(site.close);
    browser ??= chromium.launch({ executablePath, args });
    const profile = await (
      await browser
    ).newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.after(() => profile.close());
    profile.setDefaultTimeout(patienceMilliseconds);
    await profile.addInitScript(countFrames);
    if (prepare) await profile.addInitScript(prepare);
    const visitor = new Visitor(await profile.newPage(), site);
    await body(visitor);
    assert.deepEqual(visitor.errors, []);
  });
}

/** The same test with WebGPU, and without. */
export function testWithAndWithoutWebGpu(name: string, body: (visitor: Visitor) => Promise<void>): void {
  browserTest(`Slow: ${name}, with WebGPU`, { ...desktop, deviceScaleFactor: 0.25 }, body);
  browserTest(`${name}, without WebGPU`, plainLaptop, body);
}
