import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { browserTest, desktop, phone } from "./support/browser.ts";
import { differenceFromNative } from "./support/pictures.ts";
import { root } from "./support/site.ts";

const land = "world=terrain&seed=birch&at=0,2500,0&look=20,-15";

browserTest("the canvas agrees with aleph render, and the download is small", desktop, async (visitor) => {
  await visitor.open(`?render-scale=1#${land}`);
  await visitor.loaded();
  await visitor.frames(8);
  assert.ok((await differenceFromNative(visitor.page, land)) < 3);
  assert.ok((await differenceFromNative(visitor.page, `${land}&look=60,-15`)) > 6);
  const sizes = [...new Set(visitor.site.served)].map(
    (path) => gzipSync(readFileSync(join(root, "dist", path))).length,
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes < 2e6, `the page loads ${bytes} bytes`);
});

browserTest("keys and the mouse move the camera, and a reload keeps the place", desktop, async (visitor) => {
  const { page } = visitor;
  await visitor.open(`?${land}`);
  const start = await visitor.parameter("camera").then(() => visitor.parameter("at"));
  await page.keyboard.down("w");
  await visitor.parameter("at", start);
  await page.keyboard.up("w");
  await page.mouse.click(320, 180);
  await page.locator(".crosshair").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("n");
  await visitor.parameter("time");
  const address = await visitor.restingAddress();
  await page.reload();
  await visitor.shown();
  assert.equal(await visitor.restingAddress(), address);
  await visitor.press("Link");
  await visitor.notice("Link copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), address);
  const [picture] = await Promise.all([page.waitForEvent("download"), visitor.press("Picture")]);
  assert.equal(picture.suggestedFilename(), "aleph-terrain.png");
});

browserTest("a phone gets its profile, and moves and looks by touch", phone, async (visitor) => {
  await visitor.open(`?diag#${land}`);
  await visitor.page.getByRole("row", { name: "profile phone" }).waitFor();
  await visitor.drag([70, 480], [70, 420], () => visitor.parameter("at", "0,2500,0"));
  await visitor.drag([200, 400], [300, 400], () => visitor.parameter("look", "20,-15"));
  assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

browserTest(
  "a host without the headers gives threads, and opens offline",
  { ...desktop, headers: false },
  async (visitor) => {
    await visitor.open(`#${land}`);
    assert.ok(await visitor.page.evaluate(() => crossOriginIsolated));
    visitor.site.close();
    await visitor.page.reload();
    await visitor.shown();
  },
);

browserTest("a bad value gets its default and an alert, as text", desktop, async (visitor) => {
  await visitor.open(`?perf#${land}&time=<img src=x onerror=console.error(1)>`);
  await visitor.page
    .getByRole("alertdialog")
    .getByText(/"time=<img src=x/)
    .waitFor();
  await visitor.page.getByRole("row", { name: /draw calls/ }).waitFor();
});

function refuseMemory(): void {
  WebAssembly.Memory = function () {
    throw new RangeError("could not allocate memory");
  } as never;
}

browserTest("with too little memory, the page says so", { ...phone, prepare: refuseMemory }, async ({ page, site }) => {
  await page.goto(site.url);
  await page.getByRole("heading", { name: "Too little memory" }).waitFor();
});
