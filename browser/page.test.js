// Opens the pages of `watch` in Chromium. CHROMIUM names the browser, if it is not `chromium` on the PATH.
// With SCREENSHOTS set to a folder, pictures of each page are left there.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const SHORTEST = ["--bin", "shortest"];
const DECANT = ["--example", "decant"];
const folder = mkdtempSync(join(tmpdir(), "pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Gives what the program wrote to standard error. */
function run(program, args, input) {
  const result = spawnSync("cargo", ["run", "--quiet", ...program, "--", ...args], { input, encoding: "utf8" });
  assert.equal(result.status, 0, result.stderr);
  return result.stderr;
}

/** Opens the file, runs `check` on it, and fails on any error or request. */
async function visit(file, check) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const [url, faults] = [pathToFileURL(file).href, []];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  await page.goto(url);
  assert.deepEqual(faults, []);
  await check(page);
  assert.deepEqual(faults, []);
  await page.close();
}

async function counts(page) {
  const texts = await page.locator(".counts").allTextContents();
  return texts.map((text) => text.replaceAll(",", "").match(/\d+/g).map(Number));
}

const CASES = [
  { name: "jugs", program: SHORTEST, args: [], input: "3 5 4", engines: ["bfs", "iddfs"], cut: [] },
  { name: "tiles", program: SHORTEST, args: ["-p", "tiles"], input: "1 6 0 5 7 2 4 8 3", engines: ["bfs", "astar", "bidirectional"], cut: [] },
  { name: "hard", program: SHORTEST, args: ["-p", "tiles"], input: "8 6 7 2 5 4 3 0 1", engines: ["bfs", "idastar", "bidirectional-astar"], cut: ["bfs"] },
  { name: "decant", program: DECANT, args: [], input: "8 5 3 4", engines: ["bfs", "dijkstra", "iddfs"], cut: [] },
];

for (const { name, program, args, input, engines, cut } of CASES) {
  test(`the page of ${name} replays ${engines.join(", ")}`, async () => {
    const file = join(folder, `${name}.html`);
    run(program, ["watch", ...args, "-e", engines.join(), "--html", file], input);
    await visit(file, async (page) => {
      const expanded = async () => (await counts(page)).map(([count]) => count);
      const picture = () => page.locator("canvas[role=img]").first().evaluate((canvas) => canvas.toDataURL());
      assert.deepEqual(await expanded(), engines.map(() => 0));
      await page.click("#forward");
      const afterOne = await picture();
      await page.keyboard.press("ArrowRight");
      await page.click("#forward");
      assert.deepEqual(await expanded(), engines.map(() => 3));
      assert.notEqual(await picture(), afterOne);
      await page.click("#back");
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await expanded(), engines.map(() => 1));
      assert.equal(await picture(), afterOne);

      await page.click("#play");
      await page.waitForFunction(() => document.querySelector("#slider").value > 2);
      await page.keyboard.press("End");
      const stats = engines.map((engine) => {
        const [, bound, ...work] = run(program, [...args, "-e", engine, "--stats", "--threads", "1"], input).match(/bound (\d+), (\d+) expanded, (\d+) generated/);
        return [...work, bound].map(Number);
      });
      assert.deepEqual(await counts(page), stats);
      const statuses = await page.locator(".status").allTextContents();
      assert.deepEqual(engines.filter((_, panel) => statuses[panel].includes("recording was cut")), cut);

      const start = await page.textContent("#picture");
      await page.locator("canvas[role=img]").first().click({ position: { x: 100, y: 110 } });
      assert.notEqual(await page.textContent("#picture"), start);
      assert.match(await page.textContent("#visits"), /Expanded 1 timeCost so far \d+ · estimate \d+ · total \d+By \S/);

      for (const [width, colorScheme] of [[1366, "light"], [375, "dark"]]) {
        await page.setViewportSize({ width, height: 768 });
        await page.emulateMedia({ colorScheme });
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`), fullPage: true });
      }
    });
  });
}

test("captions and labels stay text", async () => {
  const file = join(folder, "markup.html");
  run(SHORTEST, ["watch", "--html", file], "3 5 4");
  const markup = "\\u003cimg src=x>\\u003c/script>";
  writeFileSync(file, readFileSync(file, "utf8").replace(/"(captions|pictures|labels)":\["/g, `$&${markup}`));
  await visit(file, async (page) => {
    await page.keyboard.press("End");
    assert.ok((await page.textContent("#picture")).startsWith("<img src=x></script>"));
    assert.equal(await page.locator("img").count(), 0);
  });
});
