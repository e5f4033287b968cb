import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest, plainLaptop, type Visitor } from "./support/browser.ts";

const meadow = "?profile=phone#world=valley&rats=0&wind=0&camera=fly&at=-2140,-230&look=0,-50";
const small = { ...plainLaptop, viewport: { width: 420, height: 560 } };

async function takeOutTools(visitor: Visitor): Promise<void> {
  await visitor.shown();
  await visitor.press("Build");
}

function canUndo(visitor: Visitor, can: boolean): Promise<void> {
  return visitor.page.getByRole("button", { name: "Undo", disabled: !can }).waitFor();
}

browserTest("strokes outlast a reload, and travel in a link and a file", small, async (visitor) => {
  const { page } = visitor;
  await visitor.open(meadow);
  await takeOutTools(visitor);
  await canUndo(visitor, false);
  await page.mouse.click(210, 260);
  await canUndo(visitor, true);
  await page.keyboard.press("Control+z");
  await canUndo(visitor, false);
  await visitor.press("Redo");
  await visitor.press("Worlds");
  await visitor.press("Copy My valley");
  await visitor.button("Copy My valley 2").waitFor();
  const download = page.waitForEvent("download");
  await visitor.press("Download this one");
  const buffer = await readFile(await (await download).path());
  await visitor.press("Close");

  await page.reload();
  await takeOutTools(visitor);
  await canUndo(visitor, true);
  await visitor.press("Done");
  await visitor.press("Link");
  await visitor.notice("Link copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /edits=QUxFUEga/);

  await page.locator("input[type=file]").setInputFiles({ name: "Gift.aleph", mimeType: "", buffer });
  await visitor.parameter("variants");
  await takeOutTools(visitor);
  await visitor.press("Undo");
  assert.equal(await visitor.parameter("save"), "Gift");
});

browserTest(
  "Slow: a finger draws, and a save that fails offers a download",
  {
    ...small,
    hasTouch: true,
    isMobile: true,
    prepare: () => {
      Reflect.deleteProperty(Navigator.prototype, "gpu");
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full", "QuotaExceededError");
      };
    },
  },
  async (visitor) => {
    await visitor.open(meadow);
    await takeOutTools(visitor);
    await visitor.drag([200, 220], [330, 240], () => canUndo(visitor, true));
    const download = visitor.page.waitForEvent("download");
    await visitor.press("Download this world");
    assert.equal((await download).suggestedFilename(), "My valley.aleph");
    assert.equal(await visitor.parameter("look"), "0,-50");
  },
);
