// The layout that every puzzle has: a row for each distance from the start.

/**
 * Where the states lie in a box, at no zoom.
 * @typedef {object} Layout
 * @property {string} name
 * @property {string} note What it shows, for the footer.
 * @property {{left: number, bottom: number}} gutters The room for its scales.
 * @property {boolean} isMap Whether its cells fill the box, so that the background shows what is not reached.
 * @property {number} reach How many pixels from a state a click still chooses it, if its cell is smaller than that.
 * @property {number} bend How far a step curves, so that a long one does not run through the states in line with it.
 * @property {number} grain The side of a mark whose cell is too small to see.
 * @property {(width: number, height: number, cells: Cells) => void} arrange
 * @property {(behind: Pen, inFront: Pen, view: View) => void} draw
 */
/** @typedef {{x: Float64Array, y: Float64Array, side: Float64Array}} Cells The middle and the side of each state's cell. */

/**
 * The states too far away for the recording's layers. Each goes one row below the nearest state that a recorded
 * step joins it to. Those that are left come last.
 */
function furtherRows() {
  const isPlaced = new Uint8Array(STATE_COUNT);
  let row = states.layers.flat();
  for (const state of row) isPlaced[state] = 1;
  const joined = [];
  if (!states.layersAreComplete) {
    /** @type {number[][]} */
    const neighbours = states.captions.map(() => []);
    /** @type {(a: number, b: number) => void} */
    const join = (a, b) => {
      neighbours[a].push(b);
      neighbours[b].push(a);
    };
    for (const { trace, solution } of recording.panels) {
      let arrival = 0;
      trace?.arrivalCounts.forEach((count, at) => {
        while (count-- > 0) join(trace.states[at], trace.arrivals.states[arrival++]);
      });
      solution.states.slice(1).forEach((state, at) => join(state, solution.states[at]));
    }
    /** @param {number} state */
    const isNew = (state) => !isPlaced[state] && (isPlaced[state] = 1);
    row = [...states.starts, ...row.flatMap((state) => neighbours[state])].filter(isNew);
    for (; row.length > 0; row = row.flatMap((state) => neighbours[state]).filter(isNew)) joined.push(row);
  }
  return { joined, rest: [...isPlaced.keys()].filter((state) => !isPlaced[state]) };
}

/** @returns {Layout} */
function rowLayout() {
  const { joined, rest } = furtherRows();
  const rows = [...states.layers, ...joined].map((members, distance) => {
    return { members, name: `${distance < states.layers.length ? "" : "~"}${distance}`, top: 0, height: 0 };
  });
  let note = "Each row holds the recorded states that are that many steps from the start.";
  if (joined.length > 0) note += " A row with ~ counts only the recorded steps, in either direction.";
  if (rest.length > 0) {
    rows.push({ members: rest, name: states.layersAreComplete ? "∞" : "?", top: 0, height: 0 });
    note += states.layersAreComplete ? " No path leads to row ∞." : " The distance to row ? is not known.";
  }
  return {
    name: "Rows",
    note,
    gutters: { left: 12 + 7 * String(rows.length).length, bottom: 0 },
    isMap: false,
    // The space between the states of a row stands for nothing else.
    reach: Infinity,
    bend: 0,
    grain: 2,

    // A crowded row is taller, and is filled column by column, which keeps a state near its parent.
    arrange(width, height, cells) {
      const weights = rows.map(({ members }) => Math.max(1, Math.sqrt(members.length) / 6));
      const unit = height / weights.reduce((sum, weight) => sum + weight, 0);
      let top = 0;
      rows.forEach((row, distance) => {
        Object.assign(row, { top, height: weights[distance] * unit });
        const lines = Math.max(1, Math.round(Math.sqrt((row.members.length * row.height) / width)));
        const [cellWidth, cellHeight] = [width / Math.ceil(row.members.length / lines), row.height / lines];
        row.members.forEach((state, place) => {
          cells.x[state] = (Math.floor(place / lines) + 0.5) * cellWidth;
          cells.y[state] = top + ((place % lines) + 0.5) * cellHeight;
          cells.side[state] = Math.min(cellWidth, cellHeight);
        });
        top += row.height;
      });
    },

    draw(behind, inFront, view) {
      const { box } = view;
      behind.fillStyle = colours.band;
      Object.assign(inFront, { fillStyle: colours.quiet, textAlign: "right" });
      let free = 0;
      rows.forEach(({ name, top, height }, distance) => {
        const [from, to] = [Math.max(view.screenY(top), 0), Math.min(view.screenY(top + height), view.height)];
        if (distance % 2 === 0 && to > from + 2) behind.fillRect(box.left, from, box.width, to - from);
        const y = (from + to) / 2;
        if (to < from || y - 7 < free || y + 7 > view.height) return;
        inFront.fillText(name, this.gutters.left - 2, y);
        free = y + 7;
      });
    },
  };
}
