// The layouts that a puzzle gives itself: a map, or a plane with two axes.

/** A map's letters are written in cells of at least this many pixels. */
const LEAST_LETTER = 11;
/** The room between a plane's outermost states and its axes. */
const PADDING = 20;

/** The least and the greatest coordinate on each axis, of the states and of `more` places. @param {number[][]} more */
function extent(more) {
  const all = [...states.places, ...more];
  return [0, 1].map((axis) => rangeOf(all.map((place) => place[axis])));
}

/**
 * A pixel for each cell of a map.
 * @type {(rows: string[][], columns: number) => HTMLCanvasElement}
 */
function terrain(rows, columns) {
  const pen = penFor(document.createElement("canvas"), columns, rows.length, 1);
  rows.forEach((row, y) => {
    for (let x = 0, end = 0; x < row.length; x = end) {
      while (end < row.length && row[end] === row[x]) end++;
      if (row[x] === "#" || row[x] === "~") {
        pen.fillStyle = row[x] === "#" ? colours.wall : colours.shade;
        pen.fillRect(x, y, end - x, 1);
      }
    }
  });
  return pen.canvas;
}

/** @type {(text: string[] | null) => Layout} */
function mapLayout(text) {
  const rows = (text ?? []).map((row) => [...row]);
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const [[west, east], [north, south]] = extent(
    columns > 0
      ? [
          [0, 0],
          [columns - 1, rows.length - 1],
        ]
      : [],
  );
  const [across, down] = [east - west + 1, south - north + 1];
  /** The side of a cell, and the top left corner of cell (0, 0). */
  let [side, left, top] = [1, 0, 0];
  /** @type {{image: HTMLCanvasElement, colours: object} | null} */
  let painted = null;
  return {
    name: "Map",
    note: text
      ? "Each state lies at its place on the map."
      : "Each state lies at its place on the map, which is too large to draw.",
    gutters: { left: 0, bottom: 0 },
    isMap: true,
    reach: 1,
    bend: 0,
    grain: 1,

    arrange(width, height, cells) {
      side = Math.min(width / across, height / down);
      [left, top] = [(width - across * side) / 2 - west * side, (height - down * side) / 2 - north * side];
      states.places.forEach(([x, y], state) => {
        cells.x[state] = left + (x + 0.5) * side;
        cells.y[state] = top + (y + 0.5) * side;
      });
      cells.side.fill(side);
    },

    draw(behind, inFront, view) {
      const [cell, x, y] = [side * view.zoom, view.screenX(left), view.screenY(top)];
      behind.fillStyle = colours.band;
      behind.fillRect(x + west * cell, y + north * cell, across * cell, down * cell);
      if (columns === 0) return;
      if (painted?.colours !== colours) painted = { image: terrain(rows, columns), colours };
      // A wall that shares its pixel with a mark would be lost behind it, and one coat of it is faint.
      const isFine = cell * devicePixelRatio < 1;
      for (const pen of isFine ? [inFront, inFront] : [behind]) {
        Object.assign(pen, { imageSmoothingEnabled: isFine, imageSmoothingQuality: "high" });
        pen.drawImage(painted.image, x, y, columns * cell, rows.length * cell);
      }
      if (cell < LEAST_LETTER) return;
      const size = clamp(cell * 0.3, 9, 16);
      inFront.save();
      Object.assign(inFront, { font: `bold ${size}px system-ui, sans-serif`, fillStyle: colours.ink, textAlign: "center" });
      for (let row = Math.max(0, Math.ceil(-y / cell)); row < rows.length && y + (row + 1) * cell <= view.height; row++) {
        for (
          let column = Math.max(0, Math.ceil(-x / cell));
          column < rows[row].length && x + (column + 1) * cell <= view.width;
          column++
        ) {
          const letter = rows[row][column];
          if (!"#~. ".includes(letter)) inFront.fillText(letter, x + column * cell + size * 0.6, y + row * cell + size * 0.6);
        }
      }
      inFront.restore();
    },
  };
}

/**
 * Round numbers from `least` to `most`, at least `gap` apart.
 * @type {(least: number, most: number, gap: number) => {tick: number, text: string}[]}
 */
function ticks(least, most, gap) {
  const power = 10 ** Math.floor(Math.log10(gap));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
  const first = Math.ceil(least / step);
  const maximumFractionDigits = clamp(-Math.floor(Math.log10(step)), 0, 20);
  return Array.from({ length: clamp(Math.floor(most / step) - first + 1, 0, 100) }, (_, at) => {
    const tick = (first + at) * step || 0;
    return { tick, text: tick.toLocaleString("en", { maximumFractionDigits }) };
  });
}

/** @type {(axes: [string, string]) => Layout} */
function planeLayout(axes) {
  const [[west, east], [south, north]] = extent([]);
  const isWhole = states.places.every((place) => place.every(Number.isInteger));
  const least = isWhole ? 1 : 0;
  const digits = Math.max(1, ...ticks(south, north, Math.max(least, (north - south || 1) / 50)).map(({ text }) => text.length));
  /** The pixels to a unit, and the height of the box. */
  let [scaleX, scaleY, floor] = [1, 1, 0];
  /** @param {number} x */
  const toX = (x) => PADDING + (x - west) * scaleX;
  /** @param {number} y */
  const toY = (y) => floor - PADDING - (y - south) * scaleY;
  return {
    name: "Plane",
    note: `Each state lies at its place: ${axes[0]} to the right, and ${axes[1]} upwards. Of a very long path, only a part is drawn.`,
    gutters: { left: 20 + 7.5 * digits, bottom: 30 },
    isMap: false,
    reach: 8,
    bend: 0.1,
    grain: isWhole ? 3 : Math.round(clamp(150 / Math.sqrt(STATE_COUNT), 2, 12)),

    arrange(width, height, cells) {
      [scaleX, scaleY, floor] = [
        (width - 2 * PADDING) / (east - west || 1),
        (height - 2 * PADDING) / (north - south || 1),
        height,
      ];
      states.places.forEach(([x, y], state) => {
        cells.x[state] = toX(x);
        cells.y[state] = toY(y);
      });
      cells.side.fill(isWhole ? Math.min(scaleX, scaleY) : 0);
    },

    draw(behind, inFront, view) {
      const { box, zoom } = view;
      const [perX, perY] = [scaleX * zoom, scaleY * zoom];
      const [x, y] = [west + (box.left - view.screenX(toX(west))) / perX, north - (box.top - view.screenY(toY(north))) / perY];
      const bottom = box.top + box.height;
      behind.fillStyle = colours.rule;
      Object.assign(inFront, { fillStyle: colours.quiet, textAlign: "center" });
      let free = 0;
      for (const { tick, text } of ticks(Math.max(x, west), Math.min(x + box.width / perX, east), Math.max(least, 35 / perX))) {
        const [at, half] = [view.screenX(toX(tick)), inFront.measureText(text).width / 2];
        behind.fillRect(at - 0.25, box.top, 0.5, box.height);
        if (at - half < free || at + half > view.width) continue;
        inFront.fillText(text, at, bottom + 14);
        free = at + half + 12;
      }
      inFront.fillText(axes[0], box.left + box.width / 2, view.height - 8, box.width);
      inFront.textAlign = "right";
      for (const { tick, text } of ticks(
        Math.max(y - box.height / perY, south),
        Math.min(y, north),
        Math.max(least, 30 / perY),
      )) {
        behind.fillRect(box.left, view.screenY(toY(tick)) - 0.25, box.width, 0.5);
        inFront.fillText(text, this.gutters.left - 2, view.screenY(toY(tick)), this.gutters.left - 18);
      }
      inFront.save();
      inFront.rotate(-Math.PI / 2);
      Object.assign(inFront, { textAlign: "center" }).fillText(axes[1], -box.top - box.height / 2, 8, box.height);
      inFront.restore();
    },
  };
}
