// Opens pages in the browser, and reads and uses them as a person would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { IS_FIREFOX, launch, pageOf } from "./pages.js";

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const NARROW = { viewport: { width: 375, height: 667 } };
export const PHONE = { ...NARROW, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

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

  /** The names of the colours that a panel has: in all, at one point, or in the box between two. */
  colours(panel, from, to = from) {
    const box = from && [from.x, from.y, to.x - from.x, to.y - from.y];
    return this.canvas(panel).evaluate((canvas, box) => {
      const area = box?.map((length) => Math.max(1, length * devicePixelRatio)) ?? [0, 0, canvas.width, canvas.height];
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
    }, box);
  }

  /** Moves fingers on the screen in six steps. `fingers` gives their places at each step. */
  async slide(fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    for (let at = 0; at <= 6; at++) {
      const touchPoints = fingers(at).map(([x, y], id) => ({ id, x, y }));
      await session.send("Input.dispatchTouchEvent", { type: at === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settle();
  }

  /** Chooses the start, by walking the solution back from its goal. */
  async walkToStart() {
    await this.press("g", ...Array(await this.page.locator(".active .moves li").count()).fill("p"));
  }

  /** For the page `grid`, a function that gives the point of the screen at a cell of the map. It leaves the goal chosen. */
  async cellsOfField() {
    const start = await this.chosen();
    await this.press("g");
    const cell = ((await this.chosen()).x - start.x) / (54 - 12);
    return (x, y) => ({ x: start.x + (x - 12) * cell, y: start.y + (y - 32) * cell });
  }

  written() {
    return this.page.evaluate(() => window.written?.boxes ?? []);
  }
}

/** Opens a file, runs `check` on it, and fails on any error or request. */
export async function open(file, check, device = LAPTOP) {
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

/** Tests the page of the case with this `name`. Playwright can make only Chromium act as a phone. */
export function testOn(name, title, check, device) {
  test(`${name}: ${title}`, { skip: IS_FIREFOX && device === PHONE }, () => open(pageOf(name), check, device));
}
