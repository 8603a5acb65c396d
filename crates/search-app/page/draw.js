// Painting a panel. Each kind of state has its own shape.

/** @typedef {CanvasRenderingContext2D} Pen */

/** Up to this many states, every step of the search tree is drawn. */
const MOST_STATES_WITH_EDGES = 500;
const FONT = "12px system-ui, sans-serif";
const CHARACTER_WIDTH = 6.5;

function readColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["paper", "ink", "quiet", "band", "unseen", "frontier", "expanded", "backward"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

let colours = readColours();

/**
 * Clears a canvas, and gives a pen that measures in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
function penFor(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { font: FONT, textBaseline: "middle", lineJoin: "round" });
}

/** @param {number} mark */
function colourOf(mark) {
  return [colours.unseen, colours.frontier, colours.expanded, colours.backward][mark] ?? colours.ink;
}

/**
 * A dot, a ring, a disc, a square, a sight, a diamond or a frame.
 * @type {(pen: Pen, mark: number, x: number, y: number, radius: number) => void}
 */
function drawMark(pen, mark, x, y, radius) {
  pen.fillStyle = pen.strokeStyle = colourOf(mark);
  pen.lineWidth = mark === Mark.chosen ? 1 : Math.min(2.5, radius / 2);
  if (mark === Mark.chosen) return pen.strokeRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  if (mark === Mark.backward) {
    pen.rect(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8);
  } else if (mark === Mark.solution) {
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + dx * radius * 1.3, y + dy * radius * 1.3);
  } else {
    pen.arc(x, y, radius * (mark === Mark.unseen ? 0.45 : mark === Mark.frontier ? 0.85 : 1), 0, 2 * Math.PI);
  }
  if (mark === Mark.current) {
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) {
      pen.moveTo(x + dx * radius * 0.4, y + dy * radius * 0.4);
      pen.lineTo(x + dx * radius * 1.45, y + dy * radius * 1.45);
    }
  }
  if (mark === Mark.frontier) pen.fillStyle = colours.paper;
  if (mark !== Mark.current) pen.fill();
  if (mark === Mark.frontier || mark === Mark.current) pen.stroke();
}

/** @type {(pen: Pen, layout: Layout, paths: number[][], colour: string, width: number) => void} */
function drawPaths(pen, layout, paths, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  for (const path of paths) {
    pen.moveTo(layout.screenX(path[0]), layout.screenY(path[0]));
    for (const state of path) pen.lineTo(layout.screenX(state), layout.screenY(state));
  }
  pen.stroke();
}

/**
 * The rows that can be seen, each with its states that can, and with the size of their marks.
 * @param {Layout} layout
 */
function visibleRows(layout) {
  const { zoom } = layout;
  return layout.rows.flatMap((row, distance) => {
    const [top, height] = [row.top * zoom - layout.top, row.height * zoom];
    if (top + height < 0 || top > layout.height) return [];
    const [cellWidth, cellHeight] = [row.cellWidth * zoom, row.cellHeight * zoom];
    const states = layout.layers[distance].filter((state) => {
      const [x, y] = [layout.screenX(state), layout.screenY(state)];
      return x > -cellWidth && x < layout.width + GUTTER + cellWidth && y > -10 && y < layout.height + 10;
    });
    return [{ distance, top, height, cellWidth, cellHeight, states, radius: Math.min(7, 0.4 * cellWidth, 0.4 * cellHeight) }];
  });
}

/** @typedef {ReturnType<typeof visibleRows>} Rows */

/** @type {(pen: Pen, layout: Layout, row: Rows[number], marks: Uint8Array) => void} */
function drawRow(pen, layout, { states, radius }, marks) {
  if (radius >= 2) {
    for (const state of states) drawMark(pen, marks[state], layout.screenX(state), layout.screenY(state), radius);
    return;
  }
  // Shapes this small cannot be told apart, and squares are far quicker to paint.
  for (const mark of [Mark.unseen, Mark.frontier, Mark.expanded, Mark.backward]) {
    const side = mark === Mark.unseen ? radius * 1.3 : Math.max(1.5, radius * 2);
    pen.fillStyle = colourOf(mark);
    for (const state of states) {
      if (marks[state] === mark) pen.fillRect(layout.screenX(state) - side / 2, layout.screenY(state) - side / 2, side, side);
    }
  }
}

/**
 * A row's captions, beside the marks or below them, if all of them fit.
 * @type {(pen: Pen, layout: Layout, row: Rows[number], captions: string[]) => void}
 */
function drawCaptions(pen, layout, { states, cellWidth, cellHeight }, captions) {
  if (cellHeight < 14 || cellWidth < 20) return;
  const width = CHARACTER_WIDTH * states.reduce((most, state) => Math.max(most, captions[state].length), 0);
  const isBeside = width + 14 < cellWidth / 2;
  if (!isBeside && (width + 4 > cellWidth || cellHeight < 40)) return;
  Object.assign(pen, { fillStyle: colours.ink, strokeStyle: colours.paper, lineWidth: 4 });
  pen.textAlign = isBeside ? "left" : "center";
  for (const state of states) {
    const [x, y] = [layout.screenX(state) + (isBeside ? 14 : 0), layout.screenY(state) + (isBeside ? 0 : 18)];
    pen.strokeText(captions[state], x, y);
    pen.fillText(captions[state], x, y);
  }
}

/** @type {(pen: Pen, layout: Layout, rows: Rows) => void} */
function drawDistances(pen, layout, rows) {
  pen.clearRect(0, 0, GUTTER, layout.height);
  Object.assign(pen, { fillStyle: colours.quiet, textAlign: "right" });
  let free = 0;
  for (const { distance, top, height } of rows) {
    const y = (Math.max(top, 0) + Math.min(top + height, layout.height)) / 2;
    if (y - 6 < free || y + 6 > layout.height) continue;
    pen.fillText(String(distance), GUTTER - 5, y, GUTTER - 5);
    free = y + 7;
  }
}

/** @type {(canvas: HTMLCanvasElement, layout: Layout, rows: Rows, replay: Replay, chosen: number) => void} */
function drawPanel(canvas, layout, rows, replay, chosen) {
  const pen = penFor(canvas);
  const { marks, trees, current } = replay;
  pen.fillStyle = colours.band;
  for (const { distance, top, height } of rows) if (distance % 2 === 0) pen.fillRect(GUTTER, top, layout.width, height);
  if (marks.length <= MOST_STATES_WITH_EDGES) {
    const edges = trees.flatMap(({ parent }) => [...parent].flatMap((from, to) => (from < 0 ? [] : [[from, to]])));
    drawPaths(pen, layout, edges, colours.unseen, 1.5);
  }
  const solution = (replay.isOver && replay.panel.solution?.states) || [];
  const path = current >= 0 ? trees[replay.trace.sides[replay.position - 1]].path(current) : solution;
  // In a small space the path goes under the marks, and in a large one it would be lost there.
  const drawPath = () => drawPaths(pen, layout, path.length > 0 ? [path] : [], colours.ink, current >= 0 ? 1.2 : 2.5);
  if (marks.length <= MOST_STATES_WITH_EDGES) drawPath();
  for (const row of rows) drawRow(pen, layout, row, marks);
  if (marks.length > MOST_STATES_WITH_EDGES) drawPath();
  const radius = rows.reduce((most, row) => Math.max(most, row.radius), 3);
  for (const state of solution) drawMark(pen, Mark.solution, layout.screenX(state), layout.screenY(state), radius * 1.1);
  if (current >= 0) drawMark(pen, Mark.current, layout.screenX(current), layout.screenY(current), Math.max(7, radius + 2));
  drawMark(pen, Mark.chosen, layout.screenX(chosen), layout.screenY(chosen), radius + 3);
  for (const row of rows) drawCaptions(pen, layout, row, replay.states.captions);
  drawDistances(pen, layout, rows);
}
