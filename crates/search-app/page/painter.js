// A panel's canvas. It keeps the pixels of the marks, and stamps only the spots that have changed.

/** Up to this many states, every step of the search tree is drawn. */
const MOST_STATES_WITH_EDGES = 500;
/** On a plane, a path that is longer than this many widths of the picture would be a blot. */
const MOST_WIDTHS = 40;
/** In place of a mark, for a spot that has not been stamped. */
const BLANK = 255;

class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Replay} replay @param {Scenery} scenery */
  constructor(canvas, replay, scenery) {
    const { view } = scenery;
    this.replay = replay;
    this.scenery = scenery;
    this.view = view;
    this.pen = penFor(canvas, view.width, view.height);
    this.marksPen = penFor(document.createElement("canvas"), view.width, view.height);
    this.image = new ImageData(canvas.width, canvas.height);
    this.stamped = new Uint8Array(view.spotCount).fill(BLANK);
    this.wanted = new Uint8Array(view.spotCount);
    /** From the lowest to the topmost. @type {Badge[]} */
    this.badges = [];
  }

  stampMarks() {
    const { wanted, stamped, image } = this;
    const { spotOf, spots, layout, isTiled } = this.view;
    const { marks, shownMarks } = this.replay;
    const pixels = new Uint32Array(image.data.buffer);
    wanted.fill(Mark.unseen);
    for (let state = 0; state < spotOf.length; state++) {
      const spot = spotOf[state];
      if (spot !== NONE && shownMarks[marks[state]] > wanted[spot]) wanted[spot] = shownMarks[marks[state]];
    }
    let [first, end] = [image.height, 0];
    for (let spot = 0; spot < wanted.length; spot++) {
      const mark = layout.isMap && wanted[spot] <= Mark.unrecorded ? BLANK : wanted[spot];
      if (mark === stamped[spot]) continue;
      stamped[spot] = mark;
      const left = spots[4 * spot];
      const top = spots[4 * spot + 1];
      const width = spots[4 * spot + 2];
      const height = spots[4 * spot + 3];
      const stamp = mark === BLANK ? null : stampOf(mark, width, height, isTiled);
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) pixels[(top + y) * image.width + left + x] = stamp ? stamp[y * width + x] : 0;
      }
      first = Math.min(first, top);
      end = Math.max(end, top + height);
    }
    if (first < end) this.marksPen.putImageData(image, 0, 0, 0, first, image.width, end - first);
  }

  /** @type {(paths: number[][], strokes: [colour: string, width: number][]) => void} */
  drawPaths(paths, strokes) {
    const { pen, view } = this;
    const {
      gutters: { left, bottom },
      bend,
    } = view.layout;
    pen.save();
    pen.beginPath();
    pen.rect(left, 0, view.width - left, view.height - bottom);
    pen.clip();
    pen.beginPath();
    for (const path of paths) {
      let [x, y] = [view.x(path[0]), view.y(path[0])];
      pen.moveTo(x, y);
      for (const state of path) {
        // Steps too short to see would only take time.
        if (Math.hypot(view.x(state) - x, view.y(state) - y) < 2 && state !== path.at(-1)) continue;
        const [dx, dy] = [view.x(state) - x, view.y(state) - y];
        if (bend === 0) pen.lineTo(x + dx, y + dy);
        else pen.quadraticCurveTo(x + dx / 2 - bend * dy, y + dy / 2 + bend * dx, x + dx, y + dy);
        [x, y] = [x + dx, y + dy];
      }
    }
    for (const [strokeStyle, lineWidth] of strokes) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    pen.restore();
  }

  /** The beginning of a path, or all of it. @param {number[]} path */
  legiblePart(path) {
    const {
      cells: { x, y },
      box,
      layout,
    } = this.view;
    if (layout.bend === 0) return path;
    let left = MOST_WIDTHS * box.width;
    return path.filter(
      (state, at) => at === 0 || (left -= Math.hypot(x[state] - x[path[at - 1]], y[state] - y[path[at - 1]])) > 0,
    );
  }

  /** An arrowhead in the middle of each step that is long enough. @param {number[]} path */
  drawArrows(path) {
    const { pen, view } = this;
    path.slice(1).forEach((state, at) => {
      const [x, y] = [view.x(path[at]), view.y(path[at])];
      const [dx, dy, bend] = [view.x(state) - x, view.y(state) - y, view.layout.bend];
      if (Math.hypot(dx, dy) < 2 * MOST_MARK || view.spotOf[state] === NONE || view.spotOf[path[at]] === NONE) return;
      const [middleX, middleY, angle] = [x + (dx - bend * dy) / 2, y + (dy + bend * dx) / 2, Math.atan2(dy, dx)];
      pen.beginPath();
      for (const turn of [0, 2.4, -2.4]) pen.lineTo(middleX + 7 * Math.cos(angle + turn), middleY + 7 * Math.sin(angle + turn));
      Object.assign(pen, { fillStyle: colours.solution }).fill();
    });
  }

  /** Marks the whole picture as one that lacks part of the search. */
  hatch() {
    const {
      pen,
      view: { box },
    } = this;
    pen.beginPath();
    for (let offset = 0; offset < box.width + box.height; offset += 14) {
      pen.moveTo(box.left + Math.min(offset, box.width), box.top + Math.max(0, offset - box.width));
      pen.lineTo(box.left + Math.max(0, offset - box.height), box.top + Math.min(offset, box.height));
    }
    Object.assign(pen, { strokeStyle: colours.unrecorded, lineWidth: 0.6 }).stroke();
  }

  /** @param {number[]} solution Empty while it is not shown. */
  paint(solution) {
    const { pen, view, replay, scenery } = this;
    const { current, meeting } = replay;
    /** @param {HTMLCanvasElement} layer */
    const copy = (layer) => pen.drawImage(layer, 0, 0, layer.width / devicePixelRatio, layer.height / devicePixelRatio);
    /** @type {(list: number[], shape: Shape, least: number) => Badge[]} */
    const badges = (list, shape, least) => {
      return list
        .filter((state) => view.spotOf[state] >= 0)
        .map((state) => ({ state, shape, radius: Math.max(view.radius(state), least) }));
    };
    /** @param {Badge[]} list */
    const draw = (list) =>
      list.forEach(({ state, shape, radius }) => drawShape(pen, shape, view.x(state), view.y(state), radius));

    pen.clearRect(0, 0, view.width + 1, view.height + 1);
    copy(scenery.behind);
    if (replay.isUnrecorded) this.hatch();
    const isSmall = STATE_COUNT <= MOST_STATES_WITH_EDGES && !view.layout.isMap;
    if (isSmall) {
      const arrivals = replay.latest.flatMap((latest) => [...latest].filter((arrival) => arrival >= 0));
      this.drawPaths(
        arrivals.map((arrival) => [replay.origins[arrival], replay.trace.arrivals.states[arrival]]),
        [[colours.unseen, 1.5]],
      );
    }
    this.stampMarks();
    // In a small space the paths go under the marks, and in a large one they would be lost there.
    if (!isSmall) copy(this.marksPen.canvas);
    if (current !== NONE) {
      const arrivals = replay.arrivalsTo(current, replay.trace.sides[replay.position - 1]);
      this.drawPaths([this.legiblePart([current, ...arrivals.map((arrival) => replay.origins[arrival])])], [[colours.ink, 1]]);
    }
    if (solution.length > 0)
      this.drawPaths(
        [this.legiblePart(solution)],
        [
          [colours.paper, 4.5],
          [colours.solution, 2.5],
        ],
      );
    if (solution.length < view.height / 8) this.drawArrows(solution);
    if (isSmall) copy(this.marksPen.canvas);
    const steps = badges(solution, "solution", 4);
    const others = [...badges([meeting], "meeting", 8), ...badges([current], "current", 7)];
    // Where the steps are crowded, the line stands for them.
    if (steps.length < view.height / 8 && !view.isTiled) draw(steps);
    copy(scenery.inFront);
    draw(others);
    this.badges = [...steps, ...scenery.badges, ...others];
  }

  /** The state that is seen at a point, or else the nearest within reach, or NONE. @type {(x: number, y: number, slack: number) => number} */
  pick(x, y, slack) {
    const { view, replay } = this;
    /** @param {number} state */
    const distance = (state) => Math.hypot(view.x(state) - x, view.y(state) - y);
    const hit = this.badges.filter(({ state, radius }) => distance(state) <= 1.3 * radius + slack);
    const raised = hit.filter(({ shape }) => shape !== "solution");
    if (hit.length > 0) return leastBy((raised.length > 0 ? raised : hit).map(({ state }) => state).reverse(), distance);
    /** @param {number} state */
    const isInReach = (state) => {
      const reach = Math.max((view.cells.side[state] * view.zoom) / 2, view.layout.reach) + slack;
      return view.spotOf[state] !== NONE && Math.abs(view.x(state) - x) <= reach && Math.abs(view.y(state) - y) <= reach;
    };
    const nearest = leastBy(view.spotOf.keys(), (state) => (isInReach(state) ? distance(state) : Infinity));
    return leastBy(view.sharers(nearest), (state) => -replay.shownMarks[replay.marks[state]]);
  }
}
