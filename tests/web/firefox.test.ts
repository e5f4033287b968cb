/* oxlint-disable no-await-in-loop -- One page shows one world after another. */
import assert from "node:assert/strict";
import { firefoxTest } from "./support/firefox.ts";
import { differenceOf } from "./support/pictures.ts";

const views = [
  "world=library&at=1,0,0",
  "world=terrain&seed=birch&at=0,2500,0&look=20,-15",
  "world=valley&vpm=20&variants=1&rats=0&wind=0&distance=30",
];

firefoxTest(
  "Slow: Firefox draws each world as aleph render does, and Back retraces them",
  { webGpu: true },
  async (page, site) => {
    for (const view of views) {
      await page.goto(`${site.url}?render-scale=1#${view}`);
      await page.waitForFunction(
        (world: string) => document.title.toLowerCase().includes(world),
        {},
        /world=(\w+)/.exec(view)![1]!,
      );
      await page.waitForSelector("[data-still]");
      await page.addStyleTag({ content: "#interface { display: none }" });
      const difference = differenceOf(await page.screenshot(), view);
      assert.ok(difference < 6, `${view} differs by ${difference}`);
    }
    await page.evaluate(() => history.back());
    await page.waitForFunction(() => document.title.startsWith("Terrain"));
  },
);

firefoxTest("Firefox without WebGPU draws the valley", { webGpu: false }, async (page, site) => {
  const valley = views.at(-1)!;
  await page.goto(`${site.url}?render-scale=1#${valley}`);
  await page.waitForSelector("[data-still]");
  assert.equal(await page.evaluate(() => "gpu" in navigator), false);
  await page.addStyleTag({ content: "#interface { display: none }" });
  assert.ok(differenceOf(await page.screenshot(), valley) < 4);
});
