// Where each state is drawn: a row for each distance from the start, the same in every panel.

/** The pixels at the left for the rows' numbers. */
const GUTTER = 26;
/** The pixels on the other three sides, so that the marks there are whole. */
const MARGIN = 6;

/**
 * The recording's layers, and then the states too far away for it to tell. Each of those goes one row below the
 * nearest state that a recorded step joins it to, and any that is left into a last row.
 * @param {Recording} recording
 */
function allLayers({ states, panels }) {
  const layers = states.layers.map((layer) => [...layer]);
  const isPlaced = new Uint8Array(states.captions.length);
  for (const state of layers.flat()) isPlaced[state] = 1;
  if (!isPlaced.includes(0)) return layers;
  /** @type {number[][]} */
  const neighbours = states.captions.map(() => []);
  /** @type {(a: number, b: number) => void} */
  const join = (a, b) => {
    neighbours[a].push(b);
    neighbours[b].push(a);
  };
  for (const side of states.steps) side.forEach((steps, state) => steps?.forEach(([other]) => join(state, other)));
  for (const { solution } of panels) solution?.states.slice(1).forEach((state, at) => join(state, solution.states[at]));
  for (let row = 0; row < layers.length; row++) {
    for (const other of layers[row].flatMap((state) => neighbours[state])) {
      if (!isPlaced[other]) (layers[row + 1] ??= []).push(other);
      isPlaced[other] = 1;
    }
  }
  const rest = [...isPlaced.keys()].filter((state) => !isPlaced[state]);
  return rest.length > 0 ? [...layers, rest] : layers;
}

/** Places in pixels at no zoom, and the view that all panels share. */
class Layout {
  /** @param {Recording} recording */
  constructor(recording) {
    const size = recording.states.captions.length;
    this.layers = allLayers(recording);
    this.x = new Float32Array(size);
    this.y = new Float32Array(size);
    /** @type {{top: number, height: number, cellWidth: number, cellHeight: number}[]} */
    this.rows = [];
    this.width = this.height = 1;
    this.zoom = 1;
    this.left = this.top = 0;
  }

  /**
   * A crowded row is taller, and is filled column by column, which keeps a state near its parent.
   * @param {number} fullWidth
   * @param {number} height
   */
  arrange(fullWidth, height) {
    const width = fullWidth - GUTTER - MARGIN;
    Object.assign(this, { width, height });
    const weights = this.layers.map((layer) => Math.max(1, Math.sqrt(layer.length) / 6));
    const unit = (height - 2 * MARGIN) / weights.reduce((sum, weight) => sum + weight, 0);
    let top = MARGIN;
    this.rows = this.layers.map((layer, row) => {
      const rowHeight = weights[row] * unit;
      const lines = Math.max(1, Math.round(Math.sqrt((layer.length * rowHeight) / width)));
      const [cellWidth, cellHeight] = [width / Math.ceil(layer.length / lines), rowHeight / lines];
      layer.forEach((state, place) => {
        this.x[state] = (Math.floor(place / lines) + 0.5) * cellWidth;
        this.y[state] = top + ((place % lines) + 0.5) * cellHeight;
      });
      top += rowHeight;
      return { top: top - rowHeight, height: rowHeight, cellWidth, cellHeight };
    });
    this.pan(0, 0);
  }

  /** @param {number} state */
  screenX(state) {
    return GUTTER + this.x[state] * this.zoom - this.left;
  }

  /** @param {number} state */
  screenY(state) {
    return this.y[state] * this.zoom - this.top;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.left = Math.max(0, Math.min(this.left - dx, this.width * (this.zoom - 1)));
    this.top = Math.max(0, Math.min(this.top - dy, this.height * (this.zoom - 1)));
  }

  /**
   * Zooms about a point of the screen.
   * @param {number} factor
   */
  magnify(factor, x = GUTTER + this.width / 2, y = this.height / 2) {
    const zoom = Math.max(1, Math.min(this.zoom * factor, 2000));
    const change = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.pan(-(this.left + x - GUTTER) * change, -(this.top + y) * change);
  }

  /**
   * The state nearest to a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  nearest(x, y) {
    /** @type {(state: number) => number} */
    const distance = (state) => Math.hypot(this.screenX(state) - x, this.screenY(state) - y);
    return this.x.reduce((best, _, state) => (distance(state) < distance(best) ? state : best), 0);
  }
}
