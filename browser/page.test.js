// What the pages of `watch` show. With SCREENSHOTS set to a folder, pictures of each page are left there.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { CASES, IS_FIREFOX, folder, pageOf, run } from "./pages.js";
import { LAPTOP, NARROW, PHONE, open, testOn } from "./visit.js";

/** Jugs, tiles, a grid, a cut recording, and users' puzzles without and with a layout. */
const MAIN = ["jugs", "tiles", "grid", "cut", "decant", "keys"];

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
    // The other puzzles' steps all cost 1, so their pages must show the labels alone.
    const hasCosts = ["grid", "keys"].includes(name);
    const withoutCost = (text) => {
      if (!hasCosts) return text;
      const cost = /( cost|, which costs) [\d.]+$/;
      assert.match(text, cost);
      return text.replace(cost, "");
    };
    for (const [panel, { labels }] of answers.entries()) {
      assert.deepEqual((await page.locator(".moves").nth(panel).locator("li").allTextContents()).map(withoutCost), labels);
      while (!(await visit.canvas(panel).evaluate((canvas) => canvas === document.activeElement)))
        await page.keyboard.press("Tab");
      await visit.press("g");
      assert.equal(await visit.colour(panel), "ink");
      const steps = run(CASES[name], ["-e", engines[panel], "--format", "steps", "--threads", "1"]).stdout.replace(/\s/g, "");
      for (let step = labels.length; step > 0; step--) {
        assert.ok(withoutCost(await visit.text("#step")).endsWith(`step ${step} of ${labels.length} is ${labels[step - 1]}`));
        assert.equal(withoutCost(await visit.text("[aria-current]")), labels[step - 1]);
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
      const slide = async (fingers) => {
        await visit.slide((at) => fingers(at).map(([dx, dy]) => [x + 170 + dx, y + 150 + dy]));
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

for (const name of [...MAIN, "cars", "towns"]) {
  for (const [width, device] of Object.entries({ laptop: LAPTOP, phone: IS_FIREFOX ? NARROW : PHONE })) {
    testOn(
      name,
      `on a ${width} nothing overlaps or is clipped`,
      async (visit, page) => {
        await visit.press("End");
        for (const colorScheme of IS_FIREFOX ? ["light"] : ["light", "dark"]) {
          if (!IS_FIREFOX) await page.emulateMedia({ colorScheme });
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
  assert.equal((await visit.written()).filter(({ text }) => text.startsWith("goal")).length, 2);
  await visit.press("l");
  assert.match(await visit.text("#note"), /No path leads to row ∞/);
});

testOn("impossible", "a search that ran out of states says that no solution exists", async (visit) => {
  const verdict = "No solution exists. The search ran out of states that could lead to a goal.";
  const twoSided = "No solution exists. It searched from both ends, and one side ran out of states without meeting the other.";
  await visit.press("End");
  assert.deepEqual([await visit.text("#answer"), ...(await visit.texts(".ending"))], [verdict, verdict, twoSided]);
  assert.deepEqual(await visit.texts(".bound"), ["no solution exists", "no solution exists"]);
});

testOn("parity", "a board of the wrong parity says why it took no search", async (visit) => {
  const verdict = "No solution exists. The puzzle proves that without a search, by an argument such as parity.";
  assert.equal(await visit.text("#answer"), `${verdict} Hint: it can be solved with --goal snail.`);
  assert.deepEqual([await visit.text(".ending"), await visit.text(".bound")], [verdict, "no solution exists"]);
});

testOn("towns", "each step has its cost, and each engine its total", async (visit, page) => {
  assert.deepEqual(await visit.texts(".ending"), [
    "2 steps, the fewest possible, at cost 2.",
    "3 steps at cost 1.7, the cheapest possible.",
  ]);
  assert.deepEqual(await visit.texts(".moves li"), [
    ...["Springfield, IL cost 1", "Portland, OR cost 1"],
    ...["Bridge cost 1.5", "Market cost 0.1", "Portland, OR cost 0.1"],
  ]);
  await page.locator(".moves small").nth(2).click();
  assert.equal(await visit.text("#step"), "dijkstra: step 1 of 3 is Bridge, which costs 1.5");
});

testOn("towns", "a name with a comma is in quotes", async (visit) => {
  assert.equal(await visit.text("#answer"), "3 steps at cost 1.7, the cheapest possible: Bridge, Market, “Portland, OR”");
  await visit.press("End", "g");
  assert.match(await visit.text("#visits p"), /\nBy “Springfield, IL”, “Portland, OR”\n/);
});

testOn("towns", "names stand well apart, and clear of the chosen state's frame", async (visit, page) => {
  for (let width = 340; width < 1400; width += 53) {
    await page.setViewportSize({ width, height: 768 });
    await visit.settle();
    const [names, start] = [(await visit.written()).filter(({ text }) => /[a-z]/.test(text)), await visit.chosen()];
    assert.ok(names.length > 3);
    for (const a of names) {
      const fromStart = Math.max(a.left - start.x, start.x - a.right, a.top - start.y, start.y - a.bottom);
      assert.ok(fromStart >= 12, `${a.text} touches the frame at ${width}`);
      for (const b of names.filter((b) => b !== a && b.top < a.bottom && a.top < b.bottom))
        assert.ok(Math.max(a.left - b.right, b.left - a.right) >= 12, `${a.text} runs into ${b.text} at ${width}`);
    }
  }
});

testOn("hanoi", "no move breaks across lines", async (visit, page) => {
  await visit.press("End", "g");
  for (let width = 320; width < 1100; width += 37) {
    await page.setViewportSize({ width, height: 768 });
    const lineCounts = await page.locator("#answer, #step, #visits p").evaluateAll((texts) =>
      texts.flatMap((text) => {
        const [walker, counts] = [document.createTreeWalker(text, NodeFilter.SHOW_TEXT), []];
        while (walker.nextNode()) {
          for (const { index, 0: move } of walker.currentNode.data.matchAll(/\d [A-C]->[A-C]/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + move.length);
            counts.push(range.getClientRects().length);
          }
        }
        return counts;
      }),
    );
    assert.deepEqual(lineCounts, Array(12 + 1 + 12).fill(1), `at ${width}`);
  }
});

testOn("cut", "the goal of a beam says that an earlier iteration found it", async (visit) => {
  await visit.press("End", "g");
  const position = await visit.chosen(2);
  await visit.press("p");
  await visit.canvas(2).click({ position });
  assert.equal(
    await visit.text("#visits p", 2),
    "An earlier iteration found the answer; the last did not come here\nOn its solution, after 31 steps",
  );
});

testOn("cut", "while it plays, each restart has one notice, outside the picture, which goes by itself", async (visit, page) => {
  await page.evaluate(() => {
    window.notices = [...document.querySelectorAll(".panel")].map((panel) => {
      const [news, seen] = [panel.querySelector(".news"), []];
      new MutationObserver(() => {
        const isOutside = news.getBoundingClientRect().bottom <= panel.querySelector("canvas").getBoundingClientRect().top;
        if (news.textContent) seen.push({ iteration: Number(news.textContent.match(/\d+/)), isOutside });
      }).observe(news, { childList: true });
      return seen;
    });
  });
  // The speed rises as each search ends, which must not bring a notice back.
  await page.click("#play");
  await page.getByRole("button", { name: "Play", exact: true }).waitFor({ timeout: 120_000 });
  const [bfs, ...restarting] = await page.evaluate(() => window.notices);
  assert.deepEqual(bfs, []);
  for (const [panel, seen] of restarting.entries()) {
    const iterations = seen.map(({ iteration }) => iteration);
    assert.deepEqual(iterations, [...new Set(iterations)].sort((a, b) => a - b));
    assert.match(await visit.text(".status", panel + 1), new RegExp(`Iteration ${iterations.at(-1)} of`));
    assert.ok(seen.every(({ isOutside }) => isOutside));
  }
  await page.waitForFunction(() => [...document.querySelectorAll(".news")].every((news) => !news.textContent));
});

testOn("grid", "the searched area is solid at any size", async (visit, page) => {
  await visit.press("End");
  for (const width of [1280, 1283, 1366, 1440, 1920]) {
    await page.setViewportSize({ width, height: 800 });
    await visit.walkToStart();
    const at = await visit.cellsOfField();
    // Dijkstra's algorithm has expanded all of this row and this column, and neither has a wall or the route.
    for (const [from, to] of [
      [at(0, 1), at(40, 1)],
      [at(1, 0), at(1, 59)],
    ]) {
      assert.deepEqual(await visit.colours(0, from, to), ["expanded"], `at ${width}`);
    }
  }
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

testOn("grid", "the map has its walls, the searched area and the route", async (visit) => {
  const at = await visit.cellsOfField();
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
