// The shapes that stand for states. They differ in shape and in lightness, so their hues are only a help.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {keyof typeof SHAPES} Shape */

const FONT = "12px system-ui, sans-serif";
/** A mark with less room than this many pixels is a plain square. */
const LEAST_SHAPE = 7;

/** @type {(corners: number, radii: number[], turn?: number) => number[][]} */
function polygon(corners, radii, turn = 0) {
  return Array.from({ length: corners }, (_, corner) => {
    const [angle, radius] = [2 * Math.PI * (corner / corners + turn), radii[corner % radii.length]];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** Each has the name of its colour, and its words in the legend. The first are those of `Mark`, in its order. */
const SHAPES = {
  unseen: { legend: "not reached", outline: polygon(16, [0.45]), style: "solid" },
  unrecorded: {
    legend: "not recorded",
    outline: [
      [-0.6, 0.6],
      [0.6, -0.6],
    ],
    style: "line",
  },
  expanded: { legend: "expanded", outline: polygon(24, [1]), style: "solid" },
  backward: { legend: "expanded from the goal", outline: polygon(4, [1.25], 1 / 8), style: "solid" },
  frontier: { legend: "frontier: generated, not expanded", outline: polygon(24, [0.85]), style: "hollow" },
  backwardFrontier: { legend: "frontier from the goal", outline: polygon(4, [1.1], 1 / 8), style: "hollow" },
  start: { legend: "start", outline: polygon(3, [1.3], 1 / 4), style: "raised" },
  goal: { legend: "goal", outline: polygon(10, [1.45, 0.65]), style: "raised" },
  solution: { legend: "solution", outline: polygon(4, [1.1]), style: "raised" },
  meeting: {
    legend: "the sides meet",
    outline: [
      [-1, -1],
      [1, -1],
      [0.2, 0],
      [1, 1],
      [-1, 1],
      [-0.2, 0],
    ],
    style: "raised",
  },
  current: { legend: "current", outline: polygon(24, [1.15]), style: "line" },
  wall: { legend: "wall", outline: polygon(4, [1.6], 1 / 8), style: "solid" },
  shade: { legend: "other ground", outline: polygon(4, [1.6], 1 / 8), style: "solid" },
};
const SHAPE_NAMES = /** @type {Shape[]} */ (Object.keys(SHAPES));

/** @type {Record<string, string>} */
let colours = {};
/** @type {Map<number, Uint32Array>} */
const stamps = new Map();

function readColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["paper", "ink", "quiet", "band", "rule", ...SHAPE_NAMES];
  colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  stamps.clear();
}

/**
 * Clears a canvas, and gives a pen that measures in the page's pixels.
 * @type {(canvas: HTMLCanvasElement, width: number, height: number, ratio?: number) => Pen}
 */
function penFor(canvas, width, height, ratio = devicePixelRatio) {
  canvas.width = Math.max(1, Math.round(width * ratio));
  canvas.height = Math.max(1, Math.round(height * ratio));
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(ratio, ratio);
  return Object.assign(pen, { font: FONT, textBaseline: "middle", lineJoin: "round" });
}

/** @type {(pen: Pen, shape: Shape, x: number, y: number, radius: number) => void} */
function drawShape(pen, shape, x, y, radius) {
  const { outline, style } = SHAPES[shape];
  pen.beginPath();
  for (const [dx, dy] of outline) pen.lineTo(x + dx * radius, y + dy * radius);
  pen.closePath();
  pen.lineWidth = Math.max(1.5, radius / 2.8);
  pen.fillStyle = style === "hollow" ? colours.paper : colours[shape];
  pen.strokeStyle = style === "raised" ? colours.paper : colours[shape];
  if (style === "raised" || style === "line") pen.stroke();
  if (style !== "line") pen.fill();
  if (style === "hollow") pen.stroke();
}

/**
 * The pixels of a mark that has so many of the screen's. A tile fills them all.
 * @type {(mark: number, width: number, height: number, isTile: boolean) => Uint32Array}
 */
function stampOf(mark, width, height, isTile) {
  const key = ((width * 1024 + height) * 8 + mark) * 2 + Number(isTile);
  let stamp = stamps.get(key);
  if (!stamp) {
    const pen = penFor(document.createElement("canvas"), width, height, 1);
    const [shape, side] = [SHAPE_NAMES[mark], Math.min(width, height)];
    pen.fillStyle = colours[shape];
    pen.globalAlpha = mark <= Mark.unrecorded ? 0.4 : 1;
    if (isTile || side < LEAST_SHAPE * devicePixelRatio) pen.fillRect(0, 0, width, height);
    else drawShape(Object.assign(pen, { globalAlpha: 1 }), shape, width / 2, height / 2, side * 0.4);
    stamps.set(key, (stamp = new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer)));
  }
  return stamp;
}
