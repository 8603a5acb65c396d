// The part of a layout that all panels show, and the spots on the screen that its states take.

/** The pixels around the box, so that the marks at its edge are whole. */
const MARGIN = 10;
/** A cell of fewer pixels is too small to see, and a mark takes no more than the most. */
const LEAST_CELL = 2;
const MOST_MARK = 18;
/** Zooming ends once every cell has this many pixels, which is room for a long caption. */
const LARGEST_CELL = 300;
/** For places that are real numbers, and so have no cells. */
const MOST_ZOOM = 1e7;

/**
 * The pixel boundary nearest to an edge of a cell. Two neighbours work out their common edge by different sums. Where it lies
 * half-way between two boundaries, those could round apart and leave a line between the cells, so a small bias decides.
 * @param {number} edge
 */
function nearestBoundary(edge) {
  return Math.round(edge + 1e-6);
}

class View {
  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    /** @type {Cells} */
    this.cells = { x: new Float64Array(STATE_COUNT), y: new Float64Array(STATE_COUNT), side: new Float64Array(STATE_COUNT) };
    this.width = this.height = this.zoom = this.mostZoom = 1;
    this.box = { left: 0, top: 0, width: 1, height: 1 };
    /** The least zoom that it has had. That is above 1 if it began zoomed in on a short trip. */
    this.leastZoom = 1;
    /** How far it is panned. */
    this.left = this.top = 0;
    /** Each state's spot, or NONE if it is out of sight. States that would cover each other share one. */
    this.spotOf = new Int32Array(STATE_COUNT);
    /** The left, top, width and height of each spot, in the screen's own pixels. */
    this.spots = new Int32Array(4 * STATE_COUNT);
    this.spotCount = 0;
    /** @type {number[] | null} */
    this.readingOrder = null;
  }

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    const { layout, box: old } = this;
    const left = layout.gutters.left + MARGIN;
    const box = {
      left,
      top: MARGIN,
      width: Math.max(1, width - left - MARGIN),
      height: Math.max(1, height - layout.gutters.bottom - 2 * MARGIN),
    };
    Object.assign(this, { width, height, box, readingOrder: null });
    layout.arrange(box.width, box.height, this.cells);
    this.mostZoom = clamp(LARGEST_CELL / this.cells.side.reduce((least, side) => Math.min(least, side), Infinity), 4, MOST_ZOOM);
    this.pan(this.left * (1 - box.width / old.width), this.top * (1 - box.height / old.height));
  }

  /** Whether the marks fill the small cells of a map, so that the searched area is one piece. */
  get isTiled() {
    return this.layout.isMap && this.cells.side[0] * this.zoom < 2 * LEAST_SHAPE;
  }

  /** @param {number} x Within the box, at no zoom. */
  screenX(x) {
    return this.box.left + x * this.zoom - this.left;
  }

  /** @param {number} y */
  screenY(y) {
    return this.box.top + y * this.zoom - this.top;
  }

  /** The middle of a state's spot. @param {number} state */
  x(state) {
    const at = 4 * this.spotOf[state];
    return at < 0 ? this.screenX(this.cells.x[state]) : (this.spots[at] + this.spots[at + 2] / 2) / devicePixelRatio;
  }

  /** @param {number} state */
  y(state) {
    const at = 4 * this.spotOf[state];
    return at < 0 ? this.screenY(this.cells.y[state]) : (this.spots[at + 1] + this.spots[at + 3] / 2) / devicePixelRatio;
  }

  /** That of a state's mark, or 0 if it is out of sight. @param {number} state */
  radius(state) {
    return this.spotOf[state] === NONE ? 0 : (0.4 * this.spots[4 * this.spotOf[state] + 2]) / devicePixelRatio;
  }

  /** @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.left = clamp(this.left - dx, 0, this.box.width * (this.zoom - 1));
    this.top = clamp(this.top - dy, 0, this.box.height * (this.zoom - 1));
  }

  /** Zooms about a point of the screen. @type {(factor: number, x: number, y: number) => void} */
  magnify(factor, x, y) {
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const change = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.leastZoom = Math.min(this.leastZoom, zoom);
    this.pan(-(this.left + x - this.box.left) * change, -(this.top + y - this.box.top) * change);
  }

  /** Whether a point of the screen is within the box. @type {(x: number, y: number) => boolean} */
  shows(x, y) {
    const { left, top, width, height } = this.box;
    return x >= left && x <= left + width && y >= top && y <= top + height;
  }

  /** Pans until a state is well within the box, and says whether that took any. @param {number} state */
  reveal(state) {
    if (state === NONE) return false;
    const { box, left, top } = this;
    const [x, y] = [this.screenX(this.cells.x[state]) - box.left, this.screenY(this.cells.y[state]) - box.top];
    this.pan(clamp(x, box.width * 0.15, box.width * 0.85) - x, clamp(y, box.height * 0.15, box.height * 0.85) - y);
    return left !== this.left || top !== this.top;
  }

  /** Zooms in on the states, if they take only a small part of the layout. */
  frameStates() {
    const { cells, box } = this;
    const [[left, right], [top, bottom]] = [cells.x, cells.y].map(rangeOf);
    const room = 12 * cells.side[0];
    const zoom = 0.8 * Math.min(box.width / (right - left + room), box.height / (bottom - top + room));
    if (!(zoom > 2)) return;
    Object.assign(this, { zoom, leastZoom: zoom, left: 0, top: 0 });
    this.pan(box.width / 2 - (zoom * (left + right)) / 2, box.height / 2 - (zoom * (top + bottom)) / 2);
  }

  /** Works out the spots, once the view has changed. */
  project() {
    const { cells, layout, spots, spotOf, isTiled } = this;
    const ratio = devicePixelRatio;
    const [width, grain] = [Math.ceil(this.width * ratio), Math.max(1, Math.round(layout.grain * ratio))];
    const taken = new Int32Array(width * Math.ceil(this.height * ratio)).fill(NONE);
    this.spotCount = 0;
    for (let state = 0; state < STATE_COUNT; state++) {
      const x = this.screenX(cells.x[state]);
      const y = this.screenY(cells.y[state]);
      spotOf[state] = NONE;
      if (!this.shows(x, y)) continue;
      const cell = cells.side[state] * this.zoom;
      let left, top, across, down;
      if (isTiled) {
        left = nearestBoundary((x - cell / 2) * ratio);
        top = nearestBoundary((y - cell / 2) * ratio);
        across = Math.max(1, nearestBoundary((x + cell / 2) * ratio) - left);
        down = Math.max(1, nearestBoundary((y + cell / 2) * ratio) - top);
      } else if (cell < LEAST_CELL) {
        across = down = grain;
        left = Math.floor((x * ratio) / grain) * grain;
        top = Math.floor((y * ratio) / grain) * grain;
      } else {
        across = down = Math.max(2, Math.floor(Math.min(cell < LEAST_SHAPE ? 0.8 * cell : cell, MOST_MARK) * ratio));
        left = Math.round(x * ratio - across / 2);
        top = Math.round(y * ratio - down / 2);
      }
      const pixel = top * width + left;
      if (taken[pixel] === NONE) {
        const at = 4 * (taken[pixel] = this.spotCount++);
        spots[at] = left;
        spots[at + 1] = top;
        spots[at + 2] = across;
        spots[at + 3] = down;
      }
      spotOf[state] = taken[pixel];
    }
  }

  /** The states that share a state's spot, itself included. @param {number} state */
  sharers(state) {
    const spot = this.spotOf[state];
    if (!(spot >= 0)) return [];
    const all = [];
    for (let at = this.spotOf.indexOf(spot); at >= 0; at = this.spotOf.indexOf(spot, at + 1)) all.push(at);
    return all;
  }

  /** The state so many places on, in the order of reading, which passes them all. @type {(state: number, places: number) => number} */
  beside(state, places) {
    const { x, y } = this.cells;
    const order = (this.readingOrder ??= [...x.keys()].sort((a, b) => y[a] - y[b] || x[a] - x[b]));
    return order[order.indexOf(state) + places] ?? state;
  }

  /** The nearest state above (-1) or below (1), or NONE. @type {(state: number, direction: number) => number} */
  beyond(state, direction) {
    const { x, y } = this.cells;
    return leastBy(x.keys(), (other) => {
      const ahead = (y[other] - y[state]) * direction;
      return ahead > 0 ? ahead + Math.abs(x[other] - x[state]) / this.box.width : Infinity;
    });
  }
}
