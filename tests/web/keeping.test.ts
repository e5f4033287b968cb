// Nothing that a visitor has found is lost by an ordinary click.
import assert from "node:assert/strict";
import { browserTest, desktop, testWithAndWithoutWebGpu, type Visitor } from "./support/browser.ts";

const library = "#world=library";
const land = "world=terrain&seed=oak&camera=fly&at=12,3000,40&look=0,-10&tiles=2&rings=1";

async function keep(visitor: Visitor, text: string, name: string): Promise<void> {
  await visitor.read(text);
  await visitor.press("Close");
  await visitor.press("Bookmarks");
  assert.equal(await visitor.field("Name").getAttribute("placeholder"), text.slice(0, 48));
  await visitor.page.keyboard.type(`${name}\n`);
  await visitor.button(`Remove ${name}`).waitFor();
}

function open(visitor: Visitor, name: string): Promise<void> {
  return visitor.page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
}

testWithAndWithoutWebGpu("bookmarks keep what was read, and outlast a double click", async (visitor) => {
  const { page } = visitor;
  await visitor.open(library);
  await keep(visitor, "one text", "First");
  await keep(visitor, "n".repeat(3300), "Second");

  await visitor.button("Remove Second").dblclick({ delay: 80 });
  await visitor.press("Undo");
  await visitor.press("Rename First");
  await page.keyboard.type("Third\n");
  await visitor.button("Remove Third").waitFor();
  await visitor.field("Name").fill("x".repeat(401));
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("Shorten it").waitFor();
  assert.equal((await visitor.field("Name").inputValue()).length, 401);

  const [exported] = await Promise.all([page.waitForEvent("download"), visitor.press("Export")]);
  await visitor.press("Remove Third");
  await visitor.button("Undo").waitFor();
  await page.reload();
  await visitor.button("Remove Second").waitFor();
  await page
    .getByRole("dialog")
    .locator("input[type=file]")
    .setInputFiles(await exported.path());
  await visitor.notice("Imported 1 of 2");
  await open(visitor, "Second");
  assert.match(await visitor.match.innerText(), /^n+$/);

  await page.keyboard.type("bmy page\n");
  await visitor.button("Remove my page").waitFor();
  await open(visitor, "Third");
  assert.equal(await visitor.match.innerText(), "one text");
});

testWithAndWithoutWebGpu(
  "Back closes a book and retraces searches and jumps, and a reload loses none",
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(library);
    await visitor.read("first text");
    await visitor.press("Close");
    await visitor.read("n".repeat(7000));
    const entries = await page.evaluate(() => history.length);
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction(() => JSON.stringify(history.state).includes("reader"));
    await page.waitForTimeout(600); // The page turn reaches the storage.
    assert.equal(await page.evaluate(() => history.length), entries);

    await page.reload();
    assert.equal(await visitor.match.innerText(), "n".repeat(3200));
    assert.equal(await visitor.field("Page number").inputValue(), "2");
    await page.keyboard.press("j");
    await visitor.parameter("jump");
    await page.goBack();
    await visitor.match.getByText("n".repeat(3200)).waitFor();
    await page.goBack();
    assert.equal(await visitor.field("Text to find").inputValue(), "n".repeat(7000));
    await page.goBack();
    await visitor.match.getByText("first text").waitFor();
    await page.goBack();
    assert.equal(await visitor.field("Text to find").inputValue(), "first text");
    await page.goForward();
    await visitor.match.getByText("first text").waitFor();
  },
);

browserTest(
  "Slow: each world keeps its place and its bookmarks, and a walk adds nothing to the history",
  desktop,
  async (visitor) => {
    const { page } = visitor;
    await visitor.open(`#${land}`);
    await page.getByRole("note").getByText("W A S D").waitFor();
    const entries = await page.evaluate(() => history.length);
    await page.keyboard.down("w");
    await visitor.parameter("at", await visitor.parameter("at", "12,3000,40"));
    await page.keyboard.up("w");
    const address = await visitor.restingAddress();
    assert.equal(await page.evaluate(() => history.length), entries);

    await page.keyboard.type("bHill\n");
    await visitor.button("Remove Hill").waitFor();
    await page.keyboard.press("Escape");
    await visitor.press("Library");
    await visitor.press("Terrain");
    await page.waitForURL(address);
    await page.goBack();
    await visitor.parameter("world", "terrain");
    await visitor.press("Bookmarks");
    await open(visitor, "Hill");
    await page.waitForURL(address);

    await visitor.shown();
    await page.keyboard.press("x");
    await page.getByRole("navigation", { name: "Actions" }).waitFor({ state: "hidden" });
    await page.keyboard.press("x");
    await visitor.shown();
  },
);

testWithAndWithoutWebGpu("what is no location moves nobody, and a damaged link stays to be mended", async (visitor) => {
  const { page } = visitor;
  await visitor.open("#world=library&at=1,0,0&book=1,1,1&page=7");
  await visitor.paste("hello world");
  await visitor.notice(/"hello world".*\d,\d/);
  await visitor.paste("x=1");
  await visitor.notice(/"x=1".*\d,\d/);
  await visitor.press("Inspect");
  await page.keyboard.type("q=1, r=0, level=0\n");
  await page.getByRole("alert").getByText(/\d,\d/).waitFor();
  await visitor.field("Location").fill("abc123-w2-s4-v16:19");
  await visitor.press("Go");
  await page.getByRole("alert").getByText("shelved differently").waitFor();
  assert.equal(await visitor.parameter("page"), "7");

  const damaged = `${visitor.site.url}#world=library&find=a+needle&in=wo`;
  await page.goto("about:blank");
  await page.goto(damaged);
  await visitor.shown();
  await page.clock.install();
  await page.clock.fastForward(60_000);
  await page.getByRole("alertdialog").getByText("cut").waitFor();
  assert.equal(page.url(), damaged);
  await page.goto(`${damaged}rds&babel=1`);
  await page.getByRole("alertdialog").waitFor({ state: "detached" });
  assert.equal(await visitor.parameter("in"), "words");
});
