import assert from "node:assert/strict";
import { browserTest, chatApp, desktop } from "./support/browser.ts";
import { aleph, differenceFromNative } from "./support/pictures.ts";

browserTest("Slow: search, go there, click the book, and reopen its link", desktop, async (visitor) => {
  const { page } = visitor;
  await visitor.open("?render-scale=1");
  await visitor.press("Search");
  await page.getByRole("textbox", { name: "Text to find" }).fill("Søren Kierkegaard");
  await visitor.press("Go there");
  await visitor.parameter("find");
  await visitor.loaded();
  await visitor.frames(8);
  assert.ok((await differenceFromNative(page, await visitor.restingAddress())) < 6);

  await page.mouse.click(320, 180);
  const match = page.getByRole("document").locator("mark");
  assert.equal(await match.innerText(), "soren kierkegaard");
  await page.keyboard.press("l");
  await visitor.notice("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(aleph("babel", "read", link, "--json"), /soren kierkegaard/);
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await match.innerText(), "soren kierkegaard");
});

browserTest("a chat app's browser reads, searches and keeps bookmarks", chatApp, async (visitor) => {
  const { page } = visitor;
  const { link } = JSON.parse(aleph("babel", "search", "a needle", "--mode", "words", "--json")) as { link: string };
  await page.goto(`${visitor.site.url}#${link}`);
  const match = page.getByRole("document").locator("mark");
  assert.equal(await match.innerText(), "a needle");
  const box = await match.boundingBox();
  assert.ok(box && box.y > 0 && box.y < 640 && box.x >= 0 && box.x < 360);
  await visitor.press("Bookmark");
  await page.getByRole("button", { name: "Bookmark", exact: true, pressed: true }).waitFor();

  await page.goto("about:blank");
  await page.goto(visitor.site.url);
  await visitor.field("Your name, or any text").fill("haystack");
  await visitor.press("Find it");
  await visitor.press("Read");
  assert.equal(await match.innerText(), "haystack");
  await page.keyboard.press("b");
  await page
    .getByRole("button", { name: /a needle/ })
    .first()
    .click();
  await match.getByText("a needle").waitFor();

  const buffer = Buffer.from("\uFEFFFrom Notepad", "utf16le");
  await page.locator("input[type=file]").setInputFiles({ name: "note.txt", mimeType: "text/plain", buffer });
  await visitor.press("Read");
  assert.equal(await match.innerText(), "from notepad");
});
