import assert from "node:assert/strict";

import { LAPTOP, changed, inTab, share } from "./site.mjs";

const ROLLED = `in vec2 uv;
out vec3 world_position;
void main() {
  float angle = 6.28318531 * uv.x;
  world_position = vec3(2.0 * sin(angle), 3.0 * uv.y, 2.0 * cos(angle));
}`;
const painting = (main) => `out vec4 color;\nvoid main() {\n${main}\n}`;
const GREEN = painting("color = vec4(0.0, 1.0, 0.0, 1.0);");
const isGreen = (red, green, blue) => red < 9 && green > 246 && blue < 9;

inTab("what a vertex shader makes is drawn, measured and welded", LAPTOP, async (tab) => {
  await tab.go("grid&grid.columns=41");
  await tab.call("set", { "shader.vertex": ROLLED, "shader.fragment": GREEN });
  const { area, euler } = await tab.call("stats");
  assert.equal(euler, 0);
  assert.ok(Math.abs(area - 480 * Math.sin(Math.PI / 40)) < 0.02, `${area}`);
  assert.ok(share(await tab.stillPicture(), isGreen) > 0.01);
  for (const [main, words] of [
    ["color = vec4(bleu);", /shader.fragment, line 3: `bleu`/],
    ["color.r = 1;", /line 3: .*write `2.0`/],
    ["while (true) color.r += 1.0;", /line 3: this loop/],
  ]) {
    await assert.rejects(tab.call("set", { "shader.fragment": painting(main) }), words);
  }
});

inTab("the starting shaders compile in WebGL", LAPTOP, async (tab) => {
  for (const shape of ["grid", "cube"]) {
    await tab.go(shape);
    const before = await tab.stillPicture();
    await tab.search("Edit the shader");
    await tab.until(async () => changed(before, await tab.picture()) > 0.1);
    assert.deepEqual(await tab.call("notices"), []);
  }
});

inTab("a shader that was on screen when the graphics went is switched off", LAPTOP, async (tab) => {
  await tab.go("grid");
  await tab.call("set", { "shader.fragment": GREEN });
  await tab.page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.getExtension("WEBGL_lose_context").loseContext();
  });
  await tab.page.getByText("taken its graphics away").waitFor();
  await tab.reload();
  tab.complaints.length = 0;
  assert.match((await tab.call("notices")).join(), /switched off/);
  assert.equal(share(await tab.stillPicture(), isGreen), 0);
});
