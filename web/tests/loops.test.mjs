import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { LAPTOP, inTab, run, scratch } from "./site.mjs";

const FAN = `mode = "fan";
positions.push(0, 0, 0);
for (let i = 0; i < columns; i++) positions.push(Math.cos(i / 4), Math.sin(i / 4), Math.random());`;

function enginesAskedFor(tab) {
  const asked = [];
  tab.page.context().on("request", (it) => it.url().includes("/engine-") && asked.push(it));
  return asked;
}

inTab(
  "a loop makes the desktop's mesh, and only a loop fetches the engine",
  LAPTOP,
  async (tab) => {
    const asked = enginesAskedFor(tab);
    await tab.go("sphere");
    assert.equal(asked.length, 0);
    await tab.give({ "fan.js": Buffer.from(`\ufeff${FAN}`, "utf16le") });
    await tab.until(async () => (await tab.call("stats")).boundary_loops === 1);
    assert.equal(asked.length, 1);
    const [here, link] = [await tab.call("stats"), await tab.call("link")];
    const there = JSON.parse(run("stats", link, "--json"));
    assert.equal(here.triangles, there.triangles);
    assert.ok(Math.abs(here.area - there.area) < 1e-9);
    await tab.go(link);
    assert.deepEqual(await tab.call("stats"), here);
  },
);

inTab("a saved page runs its loop from a disk", LAPTOP, async (tab) => {
  writeFileSync(join(scratch, "fan.js"), FAN);
  run("export", "fan.js", "-o", "fan.html", "--set", "grid.columns=9");
  await tab.go(pathToFileURL(join(scratch, "fan.html")).href);
  assert.equal((await tab.call("stats")).triangles, 8);
  await tab.call("set", { "grid.columns": 5 });
  assert.equal((await tab.call("stats")).triangles, 4);
});

inTab("a runaway loop from a link is stopped, and the next one runs", LAPTOP, async (tab) => {
  await tab.go("grid");
  for (const [code, cause] of [
    ["while (true) {}", /time limit/],
    ["const kept = new Float64Array(2e7);", /memory/],
    ["const f = (n) => f(n + 1) + 1; f(0);", /itself|deep/],
    ["JSON.parse('['.repeat(1e5));", /./],
  ]) {
    await tab.call("open", `grid&mesh.script=${encodeURIComponent(code)}`).catch(() => {});
    await assert.rejects(tab.call("set", { "mesh.script": code }), cause);
  }
  await tab.call("set", { "mesh.script": FAN, "grid.columns": 4 });
  assert.equal((await tab.call("stats")).triangles, 3);
});

inTab("an engine that cannot be fetched is named, and is asked for again", LAPTOP, async (tab) => {
  await tab.go("grid");
  await tab.page.context().route("**/engine-*", (route) => route.fulfill({ status: 404 }));
  await assert.rejects(tab.call("set", { "mesh.script": FAN }), /could not be fetched.*404/);
  await tab.page.context().unroute("**/engine-*");
  tab.complaints.length = 0;
  await tab.call("set", { "mesh.script": FAN, "grid.columns": 4 });
  assert.equal((await tab.call("stats")).triangles, 3);
});
