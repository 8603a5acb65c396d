// Measures the frames of pages while they play: `npm --prefix browser run bench [-- PAGE.html ...]`.
// With `--test` it plays one small page briefly, from a debug build.

import assert from "node:assert/strict";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { launch, pageOf } from "./pages.js";

const TARGET = 16;
const isSmokeTest = process.argv.includes("--test");
const given = process.argv
  .slice(2)
  .filter((word) => word !== "--test")
  .map((file) => resolve(process.env.INIT_CWD ?? ".", file));
const ours = () => (isSmokeTest ? [pageOf("tiles")] : ["cut", "large"].map((name) => pageOf(name, ["--release"])));

/** Times each frame that moves the slider, from its script to the end of the browser's layout and painting. */
function timeFrames() {
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const slider = document.querySelector("#slider");
      const [began, position] = [performance.now(), slider.value];
      callback(time);
      if (slider.value === position) return;
      // A canvas puts off its drawing until someone needs the pixels.
      for (const canvas of document.querySelectorAll("canvas[role=img]")) canvas.getContext("2d").getImageData(0, 0, 1, 1);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => window.frameTimes.push(performance.now() - began);
      port2.postMessage(null);
    });
}

const browser = await launch();
console.log("| page | pixel ratio | frames | median | 95th percentile | |\n| --- | --- | --- | --- | --- | --- |");
for (const file of given.length > 0 ? given : ours()) {
  for (const deviceScaleFactor of isSmokeTest ? [1] : [1, 2]) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor });
    await page.addInitScript(timeFrames);
    await page.goto(pathToFileURL(file).href);
    if (isSmokeTest) await page.selectOption("#speed", "1000");
    await page.click("#play");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor({ timeout: 300_000 });
    assert.equal(await page.inputValue("#slider"), await page.getAttribute("#slider", "max"));
    const times = (await page.evaluate(() => window.frameTimes)).sort((a, b) => a - b);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    const cells = [basename(file, ".html"), deviceScaleFactor, times.length, `${median.toFixed(1)} ms`, `${slow.toFixed(1)} ms`];
    console.log(`| ${cells.join(" | ")} | ${median <= TARGET ? "met" : "**short**"} |`);
    await page.close();
  }
}
await browser.close();
