import assert from "node:assert/strict";
import { browserTest, chatApp, desktop } from "./support/browser.ts";

const valley = "#world=valley&vpm=20&variants=1&rats=0";

browserTest("a click on the map travels there, and U comes back", desktop, async (visitor) => {
  const { page } = visitor;
  await visitor.open(valley);
  await page.getByText("Marwick", { exact: true }).waitFor();
  const start = await visitor.parameter("at");
  await page.keyboard.press("z");
  await visitor.button("Close").waitFor();
  await page.mouse.click(420, 180);
  const eastward = parseFloat(await visitor.parameter("at", start)) - parseFloat(start);
  assert.ok(Math.abs(eastward - (6000 * 100) / 640) < 50, `the map spans 6 km, yet it went ${eastward} m`);
  await visitor.button("Map").waitFor();
  await page.keyboard.press("u");
  await page.getByText("Marwick", { exact: true }).waitFor();
});

browserTest("a phone without WebGPU has the map, and jumps to another village", chatApp, async (visitor) => {
  const { page } = visitor;
  await visitor.open(valley);
  const start = await visitor.parameter("at");
  await visitor.press("Map");
  await visitor.press("Jump");
  await visitor.parameter("at", start);
  await page.goBack();
  await page.getByText("Marwick", { exact: true }).waitFor();
});
