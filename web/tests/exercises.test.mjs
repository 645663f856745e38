import assert from "node:assert/strict";

import { LAPTOP, inTab, run } from "./site.mjs";

const LESSON = "lesson-21-write-a-grid";

inTab("a typed answer lasts through a reload, and is handed in", LAPTOP, async (tab) => {
  const { keyboard, mouse } = tab.page;
  const area = async () => (await tab.call("stats").catch(() => undefined))?.area;
  await tab.go(LESSON);
  // Under the last line of the code.
  await mouse.click(600, 480);
  await tab.until(() => tab.page.evaluate(() => document.activeElement.tagName === "INPUT"));
  await tab.frames();
  await keyboard.insertText("// As a phone pastes it.\npositions.push(-0.5, 0.5, 0);");
  await keyboard.type("\nindices.push(0, 2, 3)");
  await tab.until(async () => (await area()) === 1);
  await tab.reload();
  assert.equal(await area(), 1);

  // The lesson's own address has no answer in it.
  await tab.go(LESSON);
  assert.equal(await area(), 1);
  const [file] = await tab.download("Save my answers", "mine.toml");
  const grade = JSON.parse(run("check", file, "--against", LESSON, "--step", "1", "--json"));
  assert.equal(grade.verdict, "pass");
});
