import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browserTest, desktop, phone } from "./support/browser.ts";
import { aleph, differenceFromNative } from "./support/pictures.ts";

const valley = "world=valley&vpm=20&variants=1&rats=0&wind=0&distance=30";

browserTest("the valley loads in two stages and agrees with aleph render", desktop, async (visitor) => {
  const { page } = visitor;
  const timeline: string[] = [];
  page.on("console", (message) => timeline.push(message.text()));
  await visitor.open(`?render-scale=1&coarse=1&perf#${valley}`);
  await visitor.loaded();
  await page.keyboard.press("F3");
  await visitor.frames(10);
  assert.ok((await differenceFromNative(page, valley)) < 6);
  assert.match(timeline.join("\n"), /Making coarse models.*first picture.*Making fine models.*swap/s);

  await page.keyboard.press("w");
  assert.equal(await visitor.parameter("weather"), "cloudy");
  await visitor.press("Weather");
  assert.equal(await visitor.parameter("weather", "cloudy"), "rain");
  await page.mouse.dblclick(320, 240);
  await visitor.parameter("lamp");
  await page.mouse.wheel(0, -300);
  assert.ok(Number(await visitor.parameter("distance", "30")) < 30);
  await page.keyboard.press("v");
  assert.equal(await visitor.parameter("world", "valley"), "terrain");
});

browserTest("a phone's valley has 5 cm voxels, turns by touch, and offers 2 cm", phone, async (visitor) => {
  await visitor.open("#world=valley&look=0,-20");
  await visitor.page.getByText("5 cm voxels").waitFor();
  await visitor.drag([200, 400], [300, 400], () => visitor.parameter("look", "0,-20"));
  await visitor.page.setViewportSize({ width: 320, height: 568 });
  const toolbar = visitor.page.getByRole("navigation", { name: "Actions" });
  assert.ok(await toolbar.evaluate((bar) => bar.scrollWidth <= bar.clientWidth));
  await visitor.press("Voxels");
  assert.equal(await visitor.parameter("vpm"), "50");
});

browserTest("the slider sets the hour, the hours run, and a lantern can be carried", phone, async (visitor) => {
  const { page } = visitor;
  await visitor.open("#world=valley&rats=0");
  await page.getByRole("slider", { name: "The hour" }).fill("21.5");
  assert.equal(await visitor.parameter("time"), "21.5");
  await page.getByText("21:30").waitFor();
  await page.getByRole("button", { name: "Carry a lantern" }).tap();
  assert.equal(await visitor.parameter("lantern"), "1");
  await page.getByRole("button", { name: "Let the hours run" }).tap();
  assert.ok(Number(await visitor.parameter("time", "21.5")) > 21.5);
  await page.reload();
  await page.getByRole("button", { name: "Let the hours run", pressed: true }).waitFor();
});

const withFullStorage = {
  ...desktop,
  prepare: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("the quota is used up", "QuotaExceededError");
    };
  },
};

browserTest("a denied quota costs the valley only time", withFullStorage, async (visitor) => {
  await visitor.open(`#${valley}`);
  await visitor.loaded();
  await visitor.page.getByText("5 cm voxels").waitFor();
});

browserTest("Slow: a picked .vox file is shown by the GPU tracer, and as a photo", desktop, async (visitor) => {
  const folder = mkdtempSync(join(tmpdir(), "aleph-"));
  try {
    const file = join(folder, "cottage.vox");
    aleph("export", "vox", "--model", "cottage", "--vpm", "10", "-o", file);
    await visitor.open("?render-scale=1&tracer=gpu#world=terrain");
    await visitor.page.locator("input[type=file]").setInputFiles(file);
    await visitor.page.getByText(/cottage\.vox: \d+ voxels/).waitFor();
    await visitor.frames(10);
    assert.ok((await differenceFromNative(visitor.page, file)) < 4);

    await visitor.open("?quality=photo&samples=12#world=terrain");
    await visitor.page.locator("input[type=file]").setInputFiles(file);
    await visitor.page.getByText("Tracing paths").waitFor();
    await visitor.loaded();
    assert.ok((await differenceFromNative(visitor.page, file)) < 5);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
