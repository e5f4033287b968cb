import assert from "node:assert/strict";
import { browserTest, plainLaptop } from "./support/browser.ts";

const valley = "#world=valley&vpm=20&variants=1&rats=0&distance=30";
const small = { ...plainLaptop, viewport: { width: 480, height: 270 } };

/** Keeps the start, the end and the peak of each buffer that is played. */
function overhear(): void {
  Reflect.deleteProperty(Navigator.prototype, "gpu");
  const heard: { from: number; to: number; peak: number }[] = [];
  Object.assign(globalThis, { heard });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (from = 0) {
    const peak = Math.max(...this.buffer!.getChannelData(0).map(Math.abs));
    heard.push({ from, to: from + this.buffer!.duration, peak });
    start.call(this, from);
  };
}

browserTest(
  "sound starts at the first gesture, and a mute is kept",
  { ...small, prepare: overhear },
  async (visitor) => {
    const { page } = visitor;
    const hears = (peak: string) =>
      page.waitForFunction(`heard.length > 20 && heard.slice(-10).every((any) => any.peak ${peak})`);
    await visitor.open(`${valley}&weather=rain`);
    await page.keyboard.press("F3");
    await hears("> 0.01");
    assert.ok(await page.evaluate("heard.slice(1).every((any, index) => any.from > heard[index].to - 1e-6)"));
    await visitor.press("Mute");
    await hears("=== 0");
    await page.reload();
    await visitor.button("Sound").waitFor();
    await page.keyboard.press("h");
    await hears("=== 0");
    await page.getByRole("slider", { name: "Volume" }).fill("1");
    await hears("> 0.01");
  },
);

browserTest(
  "Slow: with reduced motion the valley comes to rest",
  { ...small, reducedMotion: "reduce" },
  async (visitor) => {
    await visitor.open(valley);
    await visitor.page.locator("[data-still]").waitFor({ state: "attached" });
    await visitor.open(`${valley}&wind=1`);
    await visitor.page.locator("[data-still]").waitFor({ state: "detached" });
  },
);
