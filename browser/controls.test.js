// What the keys, the buttons, the mouse and fingers do on the pages of `watch`.

import assert from "node:assert/strict";

import { NARROW, PHONE, testOn } from "./visit.js";

testOn("tiles", "the arrows and the space bar step, set the speed and play, unless a control uses them", async (visit, page) => {
  await page.selectOption("#speed", "1");
  for (const control of ["#forward", "#fit", "#next", "#speed", "#slider", "canvas[role=img] >> nth=1"]) {
    await page.focus(control);
    await visit.press("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp");
    assert.deepEqual([await visit.position(), await page.inputValue("#speed")], [1, "2"], control);
    await visit.press("ArrowDown");
  }
  for (const control of ["#slider", "canvas[role=img] >> nth=1"]) {
    await page.focus(control);
    const picture = await visit.text("#picture");
    await visit.press(" ");
    assert.equal(await visit.text("#play"), "Pause", control);
    await visit.press(" ");
    assert.deepEqual([await visit.text("#play"), await visit.text("#picture")], ["Play", picture], control);
  }
});

testOn("jugs", "a focused button takes the space bar, and the layout menu its arrows", async (visit, page) => {
  await page.focus("#forward");
  await visit.press(" ", " ");
  assert.deepEqual([await visit.position(), await visit.text("#play")], [2, "Play"]);
  await page.focus("#play");
  await visit.press(" ");
  assert.equal(await visit.text("#play"), "Pause");
  await visit.press("Home");

  const speed = await page.inputValue("#speed");
  await page.focus("#layout");
  for (const [key, note] of [
    ["ArrowDown", /^Each row/],
    ["ArrowUp", /^Each state lies/],
  ]) {
    await visit.press(key);
    assert.match(await visit.text("#note"), note);
    assert.equal(await page.inputValue("#speed"), speed);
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

testOn("grid", "zoom is about the middle once the chosen state is out of sight", async (visit, page) => {
  await visit.press("+", "+", ...Array(7).fill("Shift+ArrowRight"));
  assert.equal(await visit.chosen(), null);
  const panned = await visit.image();
  await visit.press("+");
  assert.equal(await visit.chosen(), null);
  assert.notEqual(await visit.image(), panned);
  await visit.press("-");
  assert.equal(await visit.image(), panned);

  // The state in the middle stays there.
  await page.click("#zoom-in");
  await visit.settle();
  await visit.canvas().click();
  const middle = await visit.text("#picture");
  assert.notEqual(middle, "(12, 32)");
  await visit.walkToStart();
  await visit.press("0", "+", "+", ...Array(7).fill("Shift+ArrowRight"));
  await visit.canvas().click();
  assert.equal(await visit.text("#picture"), middle);
});

testOn("jugs", "the controls agree with the picture after going back to the page", async (visit, page) => {
  await visit.seek(5);
  await page.selectOption("#layout", "Rows");
  await page.selectOption("#speed", "500");
  await page.goto("about:blank");
  await page.goBack();
  await visit.settle();
  assert.deepEqual([await visit.position(), await page.inputValue("#layout"), await page.inputValue("#speed")], [0, "Plane", "1"]);
  assert.match(await visit.text(".counts"), /^0 expanded/);
  assert.match(await visit.text("#note"), /^Each state lies/);
});

testOn("grid", "a click on a wall or an unreached cell chooses nothing", async (visit) => {
  const at = await visit.cellsOfField();
  await visit.press("End");
  for (const position of [at(33, 30), at(58, 2)]) {
    await visit.canvas().click({ position });
    assert.equal(await visit.text("#picture"), "(54, 29)");
  }
  await visit.canvas(1).click({ position: at(3, 25) });
  assert.deepEqual([await visit.text("#picture"), await visit.text("#visits p", 1)], ["(3, 25)", "Not reached"]);
});

testOn("jugs", "a click between the states of a plane chooses nothing", async (visit) => {
  const empty = await visit.chosen();
  await visit.press("End", "n", "n");
  const [poured, picture] = [await visit.chosen(), await visit.text("#picture")];
  await visit.canvas().click({ position: { x: empty.x + (poured.x - empty.x) / 3, y: poured.y } });
  assert.equal(await visit.text("#picture"), picture);
});

for (const name of ["jugs", "tiles", "grid"]) {
  testOn(
    name,
    "in a narrow window a walk stays in sight, and the details can be closed",
    async (visit, page) => {
      const box = (part) => page.locator(part).boundingBox();
      const walks = [() => visit.press("n"), () => page.click("#next"), () => visit.press("g"), () => visit.press("p")];
      for (const walk of [...walks, ...walks]) {
        await walk();
        const [controls, frame, details] = [await box("#playing"), await box(".active .chosen"), await box("#details")];
        assert.ok(controls.y + controls.height <= frame.y && frame.y + frame.height <= details.y && details.y < 667);
      }
      for (const close of [() => visit.press("Escape"), () => page.click("#close")]) {
        await visit.press("p");
        await page.evaluate(() => scrollTo(0, 0));
        assert.ok((await box("#details")).y < 667);
        await close();
        assert.ok((await box("#details")).y > 667);
      }
    },
    NARROW,
  );
}

testOn(
  "grid",
  "in a narrow window the menus are wide enough for their words",
  async (_, page) => {
    for (const width of [375, 320]) {
      await page.setViewportSize({ width, height: 667 });
      const lacks = await page.locator("select").evaluateAll((menus) =>
        menus.map((menu) => {
          const { width } = menu.getBoundingClientRect();
          menu.style.cssText = "position: absolute";
          const needed = menu.getBoundingClientRect().width;
          menu.style.cssText = "";
          return Math.max(0, Math.floor(needed - width));
        }),
      );
      assert.deepEqual(lacks, [0, 0]);
    }
  },
  NARROW,
);

testOn(
  "trip",
  "a swipe on a map that begins zoomed in scrolls the page",
  async (visit, page) => {
    const start = await visit.chosen();
    await visit.press("g");
    assert.ok((await visit.chosen()).x - start.x > 50, "ten cells of the whole map would take six pixels");
    // It scrolls too after zooming in and back, and after zooming out.
    for (const keys of [["Escape"], ["+", "-"], ["-"]]) {
      await visit.press(...keys);
      await page.evaluate(() => scrollTo(0, 0));
      const [{ x, y }, image] = [await visit.canvas().boundingBox(), await visit.image()];
      await visit.slide((at) => [[x + 170, y + 170 - 25 * at]]);
      await page.waitForFunction(() => scrollY > 50);
      assert.equal(await visit.image(), image);
    }
  },
  PHONE,
);
