// Needs the site of examples/treasure.cpp in dist/.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest, chatApp, plainLaptop, type Visitor } from "../support/browser.ts";

const small = { ...plainLaptop, viewport: { width: 640, height: 400 } };

function line(visitor: Visitor, text: string | RegExp): Promise<void> {
  return visitor.page.getByRole("region", { name: "The game" }).getByText(text).waitFor();
}

browserTest("a game takes its keys, its option and its button, and is recorded", small, async (visitor) => {
  const { page } = visitor;
  await visitor.open("?profile=phone#minutes=0.5");
  await line(visitor, /^Hoard 1 of 3/);
  await page.keyboard.press("e");
  await visitor.notice(/^Only \w+\.$/);
  await visitor.press("Help");
  assert.match(await page.getByRole("dialog").innerText(), /Dig in front of you/);
  await visitor.press("Close");
  await line(visitor, "Your lantern has burnt out.");
  await visitor.press("Hunt again");
  await line(visitor, /^Hoard 1 of 3/);

  const download = page.waitForEvent("download");
  await page.keyboard.press("F8");
  const recording = await readFile(await (await download).path(), "utf8");
  assert.match(recording, /minutes=0\.5.*"held":\["Dig"\].*"button":"Hunt again"/s);
});

browserTest("a game makes way for the photo mode, and goes on after it", chatApp, async (visitor) => {
  await visitor.open("");
  await line(visitor, /^Hoard 1 of 3/);
  await visitor.press("Photo");
  await visitor.button("Dig").waitFor({ state: "detached" });
  await visitor.press("Done");
  await line(visitor, /^Hoard 1 of 3/);
});

browserTest("a phone has a button for each action", chatApp, async (visitor) => {
  await visitor.open("");
  await line(visitor, /^Hoard 1 of 3/);
  await visitor.button("Jump").waitFor();
  await visitor.button("Dig").tap();
  await visitor.notice(/^Only \w+\.$/);
});
