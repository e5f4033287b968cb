// The CPU draws the valley and .vox files on a 2D canvas.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browserTest, chatApp, desktop } from "./support/browser.ts";
import { aleph, differenceFromNative } from "./support/pictures.ts";

const valley = "world=valley&vpm=20&variants=1&rats=0&wind=0&distance=30";
const withoutWebGpu = { ...desktop, prepare: chatApp.prepare };

/** Counts the frames that another thread says it has drawn. */
function watchSideThread(): void {
  Reflect.deleteProperty(Navigator.prototype, "gpu");
  const watched = Object.assign(globalThis, { announced: 0 });
  addEventListener("aleph-drawn", () => watched.announced++);
}

browserTest(
  "on a plain host, another thread draws the valley as aleph render does",
  { ...desktop, headers: false, prepare: watchSideThread },
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(`?render-scale=1#${valley}`);
    await page.locator("[data-still]").waitFor();
    assert.ok((await differenceFromNative(page, valley)) < 4);
    assert.ok((await page.evaluate<number>("announced")) >= 48);

    const look = await visitor.parameter("look");
    await page.keyboard.down("ArrowLeft");
    await visitor.parameter("look", look);
    const download = page.waitForEvent("download");
    await visitor.press("Picture");
    assert.equal((await download).suggestedFilename(), "aleph-valley.png");
    await visitor.press("Library");
    await visitor.field("Text to find").waitFor();
    assert.ok(await page.locator("#cpu-picture").isHidden());
    await page.goBack();
    await page.getByText("5 cm voxels").waitFor();
  },
);

browserTest(
  "a chat app's browser offers a place on the terrain in the valley, and draws it",
  chatApp,
  async (visitor) => {
    await visitor.open("#world=terrain&seed=birch&at=0,2500,0&look=20,-15");
    await visitor.press("See this place in the valley");
    assert.equal(await visitor.parameter("world", "terrain"), "valley");
    assert.equal(await visitor.parameter("at"), "0,2500,0");
    assert.equal(await visitor.parameter("seed"), "birch");
    await visitor.page.getByText("5 cm voxels").waitFor();
    await visitor.frames(2);
    await visitor.drag([250, 300], [320, 300], () => visitor.parameter("look", "20,-15"));
  },
);

browserTest(
  "Slow: worlds can be changed again and again while frames are being drawn",
  withoutWebGpu,
  async (visitor) => {
    await visitor.open(`#${valley}`);
    await visitor.page.keyboard.down("ArrowLeft");
    /* oxlint-disable no-await-in-loop -- One page shows one world after another. */
    for (let round = 0; round < 4; round++) {
      await visitor.frames(3);
      await visitor.page.evaluate(() => (location.hash = "world=library"));
      await visitor.field("Text to find").waitFor();
      await visitor.page.goBack();
      await visitor.page.getByText("5 cm voxels").waitFor();
    }
    /* oxlint-enable no-await-in-loop */
  },
);

browserTest("a picked .vox file is shown without WebGPU", withoutWebGpu, async (visitor) => {
  const folder = mkdtempSync(join(tmpdir(), "aleph-"));
  try {
    const file = join(folder, "cottage.vox");
    aleph("export", "vox", "--model", "cottage", "--vpm", "10", "-o", file);
    await visitor.open("?render-scale=1#world=terrain");
    await visitor.page.locator("input[type=file]").setInputFiles(file);
    await visitor.page.getByText(/cottage\.vox: \d+ voxels/).waitFor();
    await visitor.page.locator("[data-still]").waitFor();
    assert.ok((await differenceFromNative(visitor.page, file)) < 4);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
