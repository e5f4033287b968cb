import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest, desktop, plainLaptop } from "./support/browser.ts";
import { hut } from "./support/minecraft.ts";

const small = { ...plainLaptop, viewport: { width: 420, height: 560 } };

browserTest("a Minecraft build is photographed, and the picture leads back to it", small, async (visitor) => {
  const { page } = visitor;
  const open = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer });
  await visitor.open("?samples=2&photo-size=120,90#world=library");
  await open("cut.schem", hut.subarray(0, 60));
  await visitor.notice(/damaged or cut off/);
  await open("hut.schem", hut);
  await page.getByText("hut.schem: 6 blocks").waitFor();
  await visitor.press("Photo");
  await visitor.press("Floor");
  await visitor.button("Plinth").waitFor();
  const download = page.waitForEvent("download");
  await visitor.press("Save");
  const png = await readFile(await (await download).path());
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [120, 90]);

  await page.goto("about:blank");
  await visitor.open("#world=library");
  await open("shot.png", png);
  await visitor.notice(/That picture shows "hut.schem"/);
  await open("hut.schem", hut);
  await visitor.press("Photo");
  await visitor.button("Plinth").waitFor();
});

for (const world of ["library", "terrain&tiles=2&tile-segments=8"]) {
  browserTest(`the lens's shaders run in world=${world}`, desktop, async (visitor) => {
    await visitor.open(`#world=${world}&aperture=4&focus=3`);
    await visitor.press("Photo");
    await visitor.press("Ortho");
    await visitor.frames(3);
    assert.equal(await visitor.parameter("ortho"), "1");
  });
}
