// Uses the pages of `watch` in Chromium. With SCREENSHOTS set to a folder, pictures of each page are left there.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { CASES, folder, launch, pageOf, run } from "./pages.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
/** Jugs, tiles, a grid, a cut recording, and users' puzzles without and with a layout. */
const MAIN = ["jugs", "tiles", "grid", "cut", "decant", "keys"];

const browser = await launch();
after(() => browser.close());

/** Keeps the box of each upright text on the canvas that was last written on. */
function spyOnTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    if (window.written?.canvas !== this.canvas) window.written = { canvas: this.canvas, boxes: [] };
    const size = this.measureText(text);
    const box = {
      text,
      left: x - size.actualBoundingBoxLeft,
      right: x + size.actualBoundingBoxRight,
      top: y - size.actualBoundingBoxAscent,
      bottom: y + size.actualBoundingBoxDescent,
    };
    if (this.getTransform().b === 0) window.written.boxes.push(box);
    fillText.call(this, text, x, y, ...rest);
  };
}

/** A page, as someone sees and uses it. */
class Visit {
  constructor(page) {
    this.page = page;
  }

  text(selector, panel = 0) {
    return this.page.locator(selector).nth(panel).textContent();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  canvas(panel = 0) {
    return this.page.locator("canvas[role=img]").nth(panel);
  }

  image(panel) {
    return this.canvas(panel).evaluate((canvas) => canvas.toDataURL());
  }

  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async seek(position) {
    await this.page.fill("#slider", String(position));
  }

  async position() {
    return Number(await this.page.inputValue("#slider"));
  }

  /** Expanded, generated and the bound, for each panel. */
  async counts() {
    const [counts, bounds] = [await this.texts(".counts"), await this.texts(".bound")];
    return counts.map((text, panel) =>
      `${text} ${bounds[panel]}`
        .replaceAll(",", "")
        .match(/[\d.]+/g)
        .map(Number),
    );
  }

  /** Where the chosen state is in a panel, if it is in sight. */
  chosen(panel = 0) {
    return this.page
      .locator(".chosen")
      .nth(panel)
      .evaluate(({ hidden, style }) => {
        const half = parseFloat(style.width) / 2;
        return hidden ? null : { x: parseFloat(style.left) + half, y: parseFloat(style.top) + half };
      });
  }

  /** The name of the colour at a point of a panel, by default that of the chosen state. */
  async colour(panel, point) {
    return (await this.colours(panel, point ?? (await this.chosen(panel))))[0];
  }

  /** The names of the colours that a panel has, or has at one point. */
  colours(panel, point) {
    return this.canvas(panel).evaluate((canvas, point) => {
      const area = point ? [point.x * devicePixelRatio, point.y * devicePixelRatio, 1, 1] : [0, 0, canvas.width, canvas.height];
      // Chromium warns if the page's own canvas is read often.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(copy.getImageData(...area).data.buffer);
      const hexes = new Set(
        [...new Set(pixels)].map((pixel) => `#${pixel.toString(16).padStart(8, "0").match(/../g).slice(1).reverse().join("")}`),
      );
      const names = [
        "band",
        "wall",
        "shade",
        "unseen",
        "unrecorded",
        "expanded",
        "backward",
        "frontier",
        "backwardFrontier",
        "solution",
        "ink",
      ];
      return names.filter((name) => hexes.has(getComputedStyle(canvas).getPropertyValue(`--${name}`)));
    }, point);
  }

  written() {
    return this.page.evaluate(() => window.written?.boxes ?? []);
  }
}

/** Opens a file, runs `check` on it, and fails on any error or request. */
async function open(file, check, device = LAPTOP) {
  const page = await browser.newPage(device);
  const [url, faults] = [pathToFileURL(file).href, []];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  await page.addInitScript(spyOnTexts);
  await page.goto(url);
  assert.deepEqual(faults, []);
  const visit = new Visit(page);
  await visit.settle();
  await check(visit, page);
  assert.deepEqual(faults, []);
  await page.close();
}

function testOn(name, title, check, device) {
  test(`${name}: ${title}`, () => open(pageOf(name), check, device));
}

function answerOf(name, engine) {
  return JSON.parse(run(CASES[name], ["-e", engine, "--format", "json", "--threads", "1"]).stdout);
}

for (const name of [...MAIN, "hard"]) {
  const { engines, cut = [] } = CASES[name];

  testOn(name, "it steps, plays, and ends on the counts of the search", async (visit, page) => {
    const assertExpanded = async (count) => {
      const expanded = (await visit.counts()).map(([own]) => own);
      assert.deepEqual(expanded, Array(engines.length).fill(count));
    };
    await assertExpanded(0);
    await page.click("#forward");
    const afterOne = await visit.image();
    await visit.press("ArrowRight");
    await page.click("#forward");
    await assertExpanded(3);
    assert.notEqual(await visit.image(), afterOne);
    await page.click("#back");
    await visit.press("ArrowLeft");
    await assertExpanded(1);
    assert.equal(await visit.image(), afterOne);

    await page.click("#play");
    await page.waitForFunction(() => document.querySelector("#slider").value > 2);
    await visit.press("End");
    const stats = engines.map((engine) => {
      const { stderr } = run(CASES[name], ["-e", engine, "--stats", "--threads", "1"]);
      const [, bound, ...work] = stderr.match(/bound ([\d.]+), (\d+) expanded, (\d+) generated/);
      return [...work, bound].map(Number);
    });
    assert.deepEqual(await visit.counts(), stats);
    const statuses = await visit.texts(".status");
    const saidToBeCut = engines.filter((_, panel) => statuses[panel].includes("recording was cut"));
    assert.deepEqual(saidToBeCut, cut);
    assert.ok(statuses.every((text) => !text.includes("second run")));

    // In rows, this point is near the start.
    await visit.press("l");
    const start = await visit.text("#picture");
    await visit.canvas().click({ position: { x: 100, y: 110 } });
    assert.notEqual(await visit.text("#picture"), start);
    assert.match(await visit.text("#visits p"), /^Expanded 1 time( before the cut)?\n(Steps|Cost) so far [\d.]+\nBy \S/);

    await page.setViewportSize({ width: 375, height: 768 });
    await visit.settle();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

for (const name of MAIN) {
  const { engines } = CASES[name];

  testOn(name, "each solution is listed whole, and the keyboard walks it", async (visit, page) => {
    const answers = engines.map((engine) => answerOf(name, engine));
    const least = Math.min(...answers.map(({ stats }) => stats.expanded));
    const winners = engines.filter((_, panel) => answers[panel].stats.expanded === least);
    assert.equal(
      (await visit.text("#work")).match(/^(.*) worked (least|equally)/)[1].replace(/ \(auto\)/g, ""),
      winners.join(" and "),
    );
    assert.ok((await visit.text("#answer")).startsWith(`${answers.toSorted((a, b) => a.cost - b.cost)[0].length} steps`));
    for (const [panel, { labels }] of answers.entries()) {
      assert.deepEqual(await page.locator(".moves").nth(panel).locator("li").allTextContents(), labels);
      while (!(await visit.canvas(panel).evaluate((canvas) => canvas === document.activeElement)))
        await page.keyboard.press("Tab");
      await visit.press("g");
      assert.equal(await visit.colour(panel), "ink");
      const steps = run(CASES[name], ["-e", engines[panel], "--format", "steps", "--threads", "1"]).stdout.replace(/\s/g, "");
      for (let step = labels.length; step > 0; step--) {
        assert.ok((await visit.text("#step")).endsWith(`step ${step} of ${labels.length} is ${labels[step - 1]}`));
        assert.equal(await visit.text("[aria-current]"), labels[step - 1]);
        assert.ok(steps.includes(`${labels[step - 1]}${await visit.text("#picture")}`.replace(/\s/g, "")));
        await page.keyboard.press("p");
      }
      await visit.press("n");
      assert.match(await visit.text("#step"), /step 1 of/);
    }
  });

  testOn(name, "a click on a marked state chooses that one", async (visit, page) => {
    await visit.press("End");
    for (const walk of [["g"], ["g", "p", "p", "p", "p", "p"]]) {
      await visit.canvas().focus();
      await visit.press(...walk);
      const [point, picture] = [await visit.chosen(), await visit.text("#picture")];
      await visit.press("p");
      assert.notEqual(await visit.text("#picture"), picture);
      await visit.canvas().click({ position: { x: point.x + 1.5, y: point.y + 1 } });
      assert.equal(await visit.text("#picture"), picture);
    }
    await page.locator(".moves li").nth(2).click();
    assert.match(await visit.text("#step"), /step 3 of/);
  });

  testOn(
    name,
    "fingers choose, pinch and pan, and the details stay in sight",
    async (visit, page) => {
      assert.ok((await page.locator("#playing").boundingBox()).height < 50);
      assert.ok((await visit.canvas().boundingBox()).y < 540);
      await page.locator(".moves li").last().tap();
      const [goal, picture] = [await visit.chosen(engines.length - 1), await visit.text("#picture")];
      await page.tap("#previous");
      assert.notEqual(await visit.text("#picture"), picture);
      const canvas = visit.canvas(engines.length - 1);
      await canvas.evaluate((canvas, y) => scrollBy(0, canvas.getBoundingClientRect().top + y - 300), goal.y);
      await canvas.tap({ position: { x: goal.x - 3, y: goal.y + 3 } });
      assert.equal(await visit.text("#picture"), picture);
      const [details, shown, frame] = await Promise.all(
        ["#details", ".visit.active", ".active .chosen"].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(
        details.y + details.height <= 668 && shown.y + shown.height <= 668 && frame.y > 40 && frame.y + frame.height < details.y,
        JSON.stringify([details, shown, frame]),
      );

      await canvas.evaluate((canvas) => scrollBy(0, canvas.getBoundingClientRect().top - 60));
      const { x, y } = await canvas.boundingBox();
      const session = await page.context().newCDPSession(page);
      const slide = async (fingers) => {
        for (let at = 0; at <= 6; at++) {
          const touchPoints = fingers(at).map(([dx, dy], id) => ({ id, x: x + 170 + dx, y: y + 150 + dy }));
          await session.send("Input.dispatchTouchEvent", { type: at === 0 ? "touchStart" : "touchMove", touchPoints });
        }
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await visit.settle();
        return visit.image();
      };
      const whole = await visit.image();
      const zoomed = await slide((at) => [
        [0, -20 - 8 * at],
        [0, 20 + 8 * at],
      ]);
      const panned = await slide((at) => [[10 * at, 10 * at]]);
      assert.equal(new Set([whole, zoomed, panned]).size, 3);
      assert.deepEqual(
        [await page.evaluate(() => visualViewport.scale), (await canvas.boundingBox()).y, await visit.text("#picture")],
        [1, y, picture],
      );
    },
    PHONE,
  );

  testOn(name, "zoom keeps the chosen state in sight, and keys pan", async (visit) => {
    await visit.press("g", "p");
    for (let times = 0; times < 8; times++) {
      await visit.press("+");
      assert.ok(await visit.chosen());
    }
    const before = await visit.chosen();
    await visit.press(
      before.x > 160 ? "Shift+ArrowRight" : "Shift+ArrowLeft",
      before.y > 180 ? "Shift+ArrowDown" : "Shift+ArrowUp",
    );
    assert.notDeepEqual(await visit.chosen(), before);
    assert.equal(await visit.position(), 0);
  });
}

for (const name of [...MAIN, "cars"]) {
  for (const [width, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    testOn(
      name,
      `on a ${width} nothing overlaps or is clipped`,
      async (visit, page) => {
        await visit.press("End");
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          await visit.settle();
          assert.ok((await visit.colours(0)).includes("solution"));
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
          if (process.env.SCREENSHOTS)
            await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}-${colorScheme}.png`), fullPage: true });
        }
        const size = await visit.canvas().boundingBox();
        const seen = [];
        for (const key of ["n", "n", "+", "+", "+", "+", "+", "l"]) {
          await visit.press(key);
          const boxes = await visit.written();
          boxes.forEach((a, at) => {
            assert.ok(a.left >= 0 && a.top >= 0 && a.right <= size.width && a.bottom <= size.height, `${a.text} is clipped`);
            for (const b of boxes.slice(0, at))
              assert.ok(
                a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom,
                `${a.text} overlaps ${b.text}`,
              );
          });
          seen.push(...boxes.map(({ text }) => text));
        }
        assert.ok(seen.some((text) => text.startsWith("start")));
        if (name === "cars" && device === LAPTOP) assert.ok(seen.some((text) => text.length === 36));
      },
      device,
    );
  }
}

testOn("cut", "what lies past the cut is not recorded", async (visit, page) => {
  assert.match(await visit.text("#cuts"), /bfs is cut after 25,000 of 181,380 expansions/);
  assert.ok(await page.locator("#track .cut").isVisible());
  await visit.seek(25_000);
  await visit.press("g", "p");
  assert.equal(await visit.text("#visits p"), "Not reached");
  assert.deepEqual((await visit.counts())[0][0], 25_000);
  await visit.press("End");
  assert.equal(await visit.text("#visits p"), "Not recorded\nOn its solution, after 30 steps");
  const colours = await visit.colours(0);
  assert.ok(colours.includes("unrecorded") && !colours.includes("frontier") && !colours.includes("unseen"), String(colours));
  assert.ok(!(await visit.colours(1)).includes("unrecorded"));
  for (let step = 30; step > 0; step--) {
    assert.doesNotMatch(await visit.text("#visits p"), /Not reached|Not expanded/);
    await page.keyboard.press("p");
  }
  assert.match(await visit.text(".status", 2), /Iteration (\d+) of \1\. .*leave out/);
});

testOn("euclid", "an engine that cannot be recorded says so", async (visit) => {
  assert.match(await visit.text(".status"), /Only its answer is shown/);
  assert.equal(await visit.text("#visits p"), "Not recorded\nThe start of its solution");
});

testOn("others", "an engine shows an estimate only if it uses one", async (visit) => {
  await visit.press("End", "n");
  const lines = (await visit.texts("#visits p")).map((text) =>
    text.split("\n").filter((line) => /so far|stimate|total/.test(line)),
  );
  assert.deepEqual(lines, [
    ["Steps so far 1"],
    ["Cost so far 1"],
    ["Cost so far 1", "Estimate 3 · total 7, with the estimate × 2"],
    ["Cost so far 1", "Estimate 3"],
    [],
  ]);
  assert.match(await visit.text(".status", 4), /Only its answer is shown/);
});

testOn("tiles", "the question, the estimate, and the two sides", async (visit) => {
  assert.equal(await visit.text("#title"), "tiles: Get from 1 6 0 5 7 2 4 8 3 to 1 2 3 4 5 6 7 8 0");
  assert.deepEqual(await visit.texts("#case pre"), ["1 6 .\n5 7 2\n4 8 3", "1 2 3\n4 5 6\n7 8 ."]);
  assert.ok((await visit.written()).some(({ text }) => text === "goal"));
  await visit.press("End", "n");
  assert.deepEqual(
    (await visit.texts("#visits p")).slice(0, 2).map((text) => text.match(/Estimate.*/)?.[0]),
    [undefined, "Estimate 9 · total 10"],
  );
  assert.match(await visit.text(".bound"), /bound 12: no solution is shorter/);
  assert.deepEqual(
    (await visit.colours(2)).filter((name) => /backward|frontier/.test(name)),
    ["backward", "frontier", "backwardFrontier"],
  );
  assert.match(await visit.text(".status", 2), /The two sides met at 1 2 0 5 6 3 4 7 8\.$/);
  await visit.canvas(2).press("Enter");
  assert.equal(await visit.text("#picture"), "1 2 .\n5 6 3\n4 7 8");
  assert.match(await visit.text("#visits p", 2), /Steps so far 6\n.*\nSteps to a goal 6\n/);
  await visit.press("p");
  await visit.seek(100);
  assert.doesNotMatch(await visit.text(".status", 2), /met/);
});

testOn("dearer", "the heading tells a dearer answer, and a search that a limit ended", async (visit) => {
  assert.equal(await visit.text("#answer"), "3 steps at cost 1.0003, the cheapest possible: a, b, t");
  assert.match(
    await visit.text("#work"),
    /^bfs and dijkstra worked least, but the answer of bfs costs more\. .* 3 by beam until it stopped/,
  );
  await visit.press("End", "g");
  assert.deepEqual(await visit.texts(".status"), ["Finished.", "Finished.", "Stopped."]);
  assert.match(await visit.text(".ending"), /at cost 1\.0004/);
  assert.match(await visit.text("#visits p", 2), /1\.0003, on a path that it may not have kept\nEstimate 0\n/);
});

testOn("wide", "a wide picture is whole", async (visit, page) => {
  await visit.press("End", "g");
  assert.ok(await page.locator("#picture").evaluate((picture) => picture.scrollWidth <= picture.clientWidth));
});

testOn("tiles", "a clicked state has its cost, estimate, total and labels", async (visit) => {
  await visit.press("End", "n", "n");
  const position = await visit.chosen(1);
  await visit.press("g");
  await visit.canvas(1).click({ position });
  assert.match(await visit.text("#visits p", 1), /^Expanded 1 time\nCost so far 2\nEstimate 8 · total 10\nBy 2 up, 3 up\n/);
});

testOn("impossible", "goals are marked though no path leads to them", async (visit) => {
  assert.equal(await visit.text("#answer"), "It is proved impossible.");
  assert.equal((await visit.written()).filter(({ text }) => text.startsWith("goal")).length, 2);
  await visit.press("l");
  assert.match(await visit.text("#note"), /No path leads to row ∞/);
});

testOn("decant", "a puzzle that says nothing of itself is stated by its input", async (visit) => {
  assert.equal(await visit.text("#title"), "decant: Get from [8, 0, 0] to a goal");
  assert.deepEqual(await visit.texts("#case figure"), ["Input8 5 3 4", "A goal[1, 4, 3]"]);
});

testOn("jugs", "the plane has jug 1 against jug 2, and rows remain", async (visit) => {
  assert.equal(await visit.text("#title"), "jugs: With empty jugs of 3 and 5 litres, leave 4 in either");
  const places = [];
  for (let step = 0; step < 4; step++) {
    places.push(await visit.chosen());
    await visit.press("n");
  }
  const [empty, second, poured, dropped] = places;
  assert.ok(empty.x === second.x && empty.x === dropped.x && poured.x > empty.x && poured.y === dropped.y);
  assert.ok(Math.abs((empty.y - poured.y) / (empty.y - second.y) - 2 / 5) < 0.01);
  await visit.press("l", "p", "p", "p");
  const first = await visit.chosen();
  await visit.press("n");
  assert.ok((await visit.chosen()).y > first.y);
  assert.match(await visit.text("#note"), /Each row/);
});

testOn("jugs", "a restart is announced, and the count stays", async (visit) => {
  const news = [];
  while (news.length < 40) {
    await visit.press("ArrowRight");
    news.push(await visit.text(".news", 1));
  }
  assert.deepEqual(
    [...new Set(news)].filter(Boolean),
    [2, 3, 4, 5, 6].map((number) => `Starts over: iteration ${number}`),
  );
  assert.match(await visit.text(".status", 1), /^Finished\. Iteration 6 of 6\./);
});

for (const name of ["jugs", "decant", "keys"]) {
  testOn(name, "the keyboard reaches every state", async (visit, page) => {
    const count = await page.evaluate(() => JSON.parse(document.querySelector("#data").textContent).states.captions.length);
    await visit.press("End", ...Array(count).fill("a"));
    const seen = new Set();
    for (let times = 0; times < count; times++) {
      seen.add(await visit.text("#details"));
      await page.keyboard.press("d");
    }
    assert.equal(seen.size, count);
  });
}

testOn("tiles", "keys do the same wherever the focus is", async (visit, page) => {
  await page.selectOption("#speed", "1");
  for (const control of ["#forward", "#fit", "#next", "#speed", "#slider", "canvas[role=img] >> nth=1"]) {
    await page.focus(control);
    await visit.press("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp");
    assert.deepEqual([await visit.position(), await page.inputValue("#speed")], [1, "2"], control);
    const picture = await visit.text("#picture");
    await visit.press("ArrowDown", " ");
    assert.equal(await visit.text("#play"), "Pause", control);
    await visit.press(" ");
    assert.deepEqual([await visit.text("#play"), await visit.text("#picture")], ["Play", picture], control);
  }
});

testOn("tiles", "the speed suits the next search to end, until one is chosen", async (visit, page) => {
  const speeds = [];
  for (const position of [0, 16, 101]) {
    await visit.seek(position);
    speeds.push(await page.inputValue("#speed"));
  }
  await visit.press("ArrowDown", "Home");
  assert.deepEqual([...speeds, await page.inputValue("#speed")], ["2", "10", "100", "50"]);
});

testOn("tiles", "the wheel scrolls, and zooms only with Ctrl", async (visit, page) => {
  await visit.press("+");
  const before = await visit.image();
  await visit.canvas().hover();
  await page.mouse.wheel(0, 60);
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await visit.image(), before);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -60);
  await visit.settle();
  assert.notEqual(await visit.image(), before);
});

testOn("grid", "the map has its walls, the searched area and the route", async (visit) => {
  const start = await visit.chosen();
  await visit.press("g");
  const cell = ((await visit.chosen()).x - start.x) / (54 - 12);
  const at = (x, y) => ({ x: start.x + (x - 12) * cell, y: start.y + (y - 32) * cell });
  const coloursAt = (panel) =>
    Promise.all(
      [
        [33, 30],
        [40, 52],
        [3, 25],
        [58, 2],
      ].map(([x, y]) => visit.colour(panel, at(x, y))),
    );
  assert.deepEqual(await coloursAt(0), ["wall", "shade", "band", "band"]);
  await visit.press("End");
  assert.deepEqual(
    [await coloursAt(0), await coloursAt(1)],
    [
      ["wall", "shade", "expanded", "band"],
      ["wall", "shade", "band", "band"],
    ],
  );
  assert.ok((await visit.colours(1)).includes("solution"));
});

testOn("keys", "a user's map has its letters, and states that share a cell", async (visit, page) => {
  assert.deepEqual(
    (await visit.written()).map(({ text }) => text).filter((text) => text.length === 1),
    [..."aSAGbB"],
  );
  assert.deepEqual((await visit.colours(0)).slice(0, 3), ["band", "wall", "shade"]);
  await visit.press("End");
  const [place, words] = [await visit.chosen(), await visit.text("#visits")];
  await page.click("#sharers");
  assert.deepEqual(await visit.chosen(), place);
  assert.notEqual(await visit.text("#visits"), words);
});

testOn("large", "a whole search of a 512×512 map is recorded", async (visit, page) => {
  const { stats, length, cost } = answerOf("large", "dijkstra");
  assert.ok(stats.expanded > 250_000);
  assert.deepEqual([await visit.text("#cuts"), await page.getAttribute("#slider", "max")], ["", String(stats.expanded)]);
  assert.equal(await page.locator(".moves").first().locator("li").count(), length);
  await visit.seek(stats.expanded - 1);
  await visit.canvas().press("Enter");
  const [, soFar] = (await visit.text("#visits p")).replace(",", "").match(/^Expanded 1 time\nCost so far (.*)/);
  assert.ok(Math.abs(soFar - cost) < 1);
});

test("users' text stays text", async () => {
  const file = join(folder, "markup.html");
  const markup = "\\u003cimg src=x>\\u003c/script>";
  writeFileSync(
    file,
    readFileSync(pageOf("jugs"), "utf8").replace(/"(captions|pictures|labels|axes|question|input|title)":\[?"/g, `$&${markup}`),
  );
  await open(file, async (visit, page) => {
    await visit.press("End");
    for (const part of ["#picture", "#case pre", ".moves li", "h2"])
      assert.ok((await visit.text(part)).startsWith("<img src=x></script>"), part);
    assert.equal(await page.locator("img").count(), 0);
  });
});
