// The controls, and keeping the page up to date.

/** Expansions a second. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000];
/** The first speed plays the whole in about this many seconds. */
const PLAYING_TIME = 30;
/** A pointer that moves further than this many pixels drags, and does not click. */
const CLICK_DISTANCE = 5;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {Recording} */
const recording = JSON.parse(find("#data", HTMLElement).textContent ?? "");
const layout = new Layout(recording);
const slider = find("#slider", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const views = recording.panels.map((panel) => {
  const element = find(".panel", HTMLElement, document.importNode(find("#panel", HTMLTemplateElement).content, true));
  find("#panels", HTMLElement).append(element);
  find("h2", HTMLElement, element).textContent = panel.title;
  const canvas = find("canvas", HTMLCanvasElement, element);
  canvas.ariaLabel = `The states that ${panel.title} has reached`;
  return { element, canvas, replay: new Replay(recording.states, panel) };
});
const last = Math.max(...views.map(({ replay }) => replay.length));

let position = 0;
let chosen = layout.layers[0]?.[0] ?? 0;
/** @type {{frame: number, time: number, owed: number} | null} */
let playing = null;

/** Redraws the panels whose search has moved, or all of them. */
function update(all = true) {
  const rows = visibleRows(layout);
  for (const { element, canvas, replay } of views) {
    if (!replay.seek(position) && !all) continue;
    find(".counts", HTMLElement, element).textContent = countsText(replay);
    find(".status", HTMLElement, element).textContent = statusText(replay);
    drawPanel(canvas, layout, rows, replay, chosen);
  }
  slider.value = String(position);
  document.body.classList.toggle("zoomed", layout.zoom > 1);
  find("#picture", HTMLElement).textContent = recording.states.pictures[chosen] ?? "";
  find("#visits", HTMLElement).replaceChildren(...views.map(({ replay }) => visitElement(replay, chosen)));
}

/** @param {number} wanted */
function seek(wanted) {
  position = Math.max(0, Math.min(wanted, last));
  update(false);
}

function pause() {
  if (playing) cancelAnimationFrame(playing.frame);
  playing = null;
  find("#play", HTMLElement).textContent = "Play";
}

/** @param {number} time */
function advance(time) {
  if (!playing) return;
  const due = playing.owed + (Math.max(0, Math.min(time - playing.time, 250)) / 1000) * Number(speed.value);
  playing = { frame: requestAnimationFrame(advance), time, owed: due % 1 };
  if (due >= 1) seek(position + Math.floor(due));
  if (position === last) pause();
}

function togglePlay() {
  if (playing) return pause();
  if (position === last) seek(0);
  playing = { frame: requestAnimationFrame(advance), time: performance.now(), owed: 1 };
  find("#play", HTMLElement).textContent = "Pause";
}

/** @param {number} wanted */
function jump(wanted) {
  pause();
  seek(wanted);
}

/** @type {(factor: number, x?: number, y?: number) => void} */
function zoom(factor, x, y) {
  layout.magnify(factor, x, y);
  update();
}

/** @param {number} change */
function shiftSpeed(change) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, SPEEDS.length - 1));
}

/** @param {number} state */
function choose(state) {
  if (state >= 0) chosen = state;
  update();
}

/** @type {{button?: string, keys: string[], act: () => void}[]} */
const ACTIONS = [
  { button: "#play", keys: [" "], act: togglePlay },
  { button: "#back", keys: ["ArrowLeft"], act: () => jump(position - 1) },
  { button: "#forward", keys: ["ArrowRight"], act: () => jump(position + 1) },
  { button: "#zoom-in", keys: ["+", "="], act: () => zoom(2) },
  { button: "#zoom-out", keys: ["-"], act: () => zoom(0.5) },
  { button: "#fit", keys: ["0"], act: () => zoom(0) },
  { keys: ["Home"], act: () => jump(0) },
  { keys: ["End"], act: () => jump(last) },
  { keys: ["ArrowUp"], act: () => shiftSpeed(1) },
  { keys: ["ArrowDown"], act: () => shiftSpeed(-1) },
];

function listen() {
  for (const { button, act } of ACTIONS) if (button) find(button, HTMLElement).addEventListener("click", act);
  slider.addEventListener("input", () => jump(Number(slider.value)));
  addEventListener("keydown", (event) => {
    const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
    const isTaken = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action.act();
  });
  for (const { canvas, replay } of views) {
    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      layout.pan(event.movementX, event.movementY);
      update();
    });
    canvas.addEventListener("click", (event) => dragged < CLICK_DISTANCE && choose(layout.nearest(event.offsetX, event.offsetY)));
    canvas.addEventListener("keydown", (event) => event.key === "Enter" && choose(replay.current));
    canvas.addEventListener("wheel", (event) => {
      // Scrolling down from the whole picture scrolls the page.
      if (layout.zoom === 1 && event.deltaY > 0) return;
      event.preventDefault();
      zoom(2 ** (-event.deltaY / 300), event.offsetX, event.offsetY);
    }, { passive: false });
  }
}

function drawLegend() {
  const names = ["not reached", "frontier", "expanded", "expanded from the goal", "current", "solution", "chosen"];
  const hasBackward = views.some(({ replay }) => replay.trace.sides.includes(BACKWARD));
  const legend = find("#legend", HTMLElement);
  legend.replaceChildren();
  names.forEach((name, mark) => {
    if (mark === Mark.backward && !hasBackward) return;
    const [item, canvas] = [textElement("li", name), document.createElement("canvas")];
    item.prepend(canvas);
    legend.append(item);
    drawMark(penFor(canvas), mark, 12, 12, 7);
  });
}

function refresh() {
  colours = readColours();
  layout.arrange(views[0].canvas.clientWidth, views[0].canvas.clientHeight);
  drawLegend();
  update();
}

document.title = find("#title", HTMLElement).textContent = `${recording.puzzle}, from ${recording.states.captions[chosen] ?? "no start"}`;
if (recording.states.layers.flat().length < recording.states.captions.length) {
  find("#rows", HTMLElement).append(` Past row ${recording.states.layers.length - 1}, only the recorded steps are counted.`);
}
slider.max = String(last);
speed.append(...SPEEDS.map((rate) => new Option(`${figure(rate)} a second`, String(rate))));
speed.value = String(SPEEDS.find((rate) => rate * PLAYING_TIME >= last && rate > 1));
listen();
refresh();
new ResizeObserver(refresh).observe(views[0].canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
