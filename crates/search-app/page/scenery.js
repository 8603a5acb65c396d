// What is the same in every panel and at every moment: the background, the scales, the starts and goals, and the captions.

/** With more states in sight than this, only starts and goals have captions. */
const MOST_CAPTIONS = 300;
/** More starts or goals than this are drawn no larger than other states, and not named. */
const FEW_ENDS = 6;
const CAPTION_HEIGHT = 14;
/** The least room around a caption. */
const CAPTION_GAP = 3;
/** The least room between two captions on one line. With less, they would read as one name. */
const WORD_GAP = 14;
/** A caption is expected below its mark. Anywhere else it keeps this far from other marks, or it would be taken for theirs. */
const STRANGER_GAP = 18;

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{state: number, shape: Shape, radius: number}} Badge A shape that is drawn over a state's mark. */

/** Whether two boxes are less than so far apart, both across and down. @type {(a: Box, b: Box, across: number, down?: number) => boolean} */
function areClose(a, b, across, down = across) {
  return (
    Math.max(a.left - b.left - b.width, b.left - a.left - a.width) < across &&
    Math.max(a.top - b.top - b.height, b.top - a.top - a.height) < down
  );
}

/** Half the side of the frame around a chosen mark of this radius. @param {number} radius */
function frameRadius(radius) {
  return Math.max(radius + 5, 11);
}

class Scenery {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    const [behind, inFront] = [0, 1].map(() => penFor(document.createElement("canvas"), view.width, view.height));
    this.behind = behind.canvas;
    this.inFront = inFront.canvas;
    view.layout.draw(behind, inFront, view);
    this.badges = [...this.badgesOf(states.goals, "goal"), ...this.badgesOf(states.starts, "start")];
    for (const { state, shape, radius } of this.badges) drawShape(inFront, shape, view.x(state), view.y(state), radius);
    this.writeCaptions(inFront);
  }

  /** One for each spot that has any of `ends`. @type {(ends: number[], shape: Shape) => Badge[]} */
  badgesOf(ends, shape) {
    const { view } = this;
    const bySpot = new Map(ends.toReversed().map((state) => [view.spotOf[state], state]));
    bySpot.delete(NONE);
    return [...bySpot.values()].map((state) => ({
      state,
      shape,
      radius: Math.max(view.radius(state), bySpot.size > FEW_ENDS ? 2 : 7),
    }));
  }

  /** Writes each caption that has room beside its mark. @param {Pen} pen */
  writeCaptions(pen) {
    const { view, badges } = this;
    const named = badges.filter(({ shape }) => (shape === "goal" ? states.goals : states.starts).length <= FEW_ENDS);
    const inSight = view.spotCount > MOST_CAPTIONS ? [] : [...view.spotOf.keys()].filter((state) => view.spotOf[state] !== NONE);
    /** @type {(state: number, radius: number) => Box} */
    const around = (state, radius) => ({
      left: view.x(state) - radius,
      top: view.y(state) - radius,
      width: 2 * radius,
      height: 2 * radius,
    });
    const sharers = new Uint32Array(view.spotCount);
    const marks = inSight.filter((state) => sharers[view.spotOf[state]]++ === 0);
    const ends = named.map(({ state, radius }) => around(state, radius));
    /** @type {Box[]} */
    const captions = [];
    const area = {
      left: view.layout.gutters.left + 2,
      right: view.width - 2,
      bottom: view.height - view.layout.gutters.bottom - 2,
    };

    /** It keeps clear of the marks of `crowd`, and says whether it could. @type {(text: string, state: number, radius: number, crowd: number[]) => boolean} */
    const place = (text, state, radius, crowd) => {
      const others = crowd
        .filter((other) => view.spotOf[other] !== view.spotOf[state])
        .map((other) => around(other, view.radius(other)));
      const [x, y, width, reach] = [view.x(state), view.y(state), pen.measureText(text).width, frameRadius(radius) + 1];
      const centred = clamp(x - width / 2, area.left, area.right - width);
      const corners = [
        [centred, y + reach],
        [x + reach, y - CAPTION_HEIGHT / 2],
        [x - reach - width, y - CAPTION_HEIGHT / 2],
        [centred, y - reach - CAPTION_HEIGHT],
      ];
      const box = corners
        .map(([left, top]) => ({ left, top, width, height: CAPTION_HEIGHT }))
        .find((box, choice) => {
          const isInside =
            box.left >= area.left && box.left + width <= area.right && box.top >= 0 && box.top + box.height <= area.bottom;
          // Below a row of marks, it would not be clear whose it is.
          const withRow = { ...box, top: Math.min(box.top, y), height: Math.max(box.top + box.height, y) - Math.min(box.top, y) };
          return (
            isInside &&
            !captions.some((other) => areClose(box, other, WORD_GAP, CAPTION_GAP)) &&
            !ends.some((other) => areClose(box, other, CAPTION_GAP)) &&
            !others.some((other) => areClose(withRow, other, choice === 0 ? CAPTION_GAP : STRANGER_GAP))
          );
        });
      if (!box) return false;
      captions.push(box);
      Object.assign(pen, { fillStyle: colours.paper, globalAlpha: 0.85 }).fillRect(box.left - 1, box.top, width + 2, box.height);
      Object.assign(pen, { fillStyle: colours.ink, globalAlpha: 1 }).fillText(text, box.left, box.top + CAPTION_HEIGHT / 2);
      return true;
    };

    pen.textAlign = "left";
    // A map speaks for itself, and a caption would hide it.
    const hasCaptions = inSight.length > 0 && !view.layout.isMap;
    for (const { state, shape, radius } of named) {
      const caption = `${shape} ${states.captions[state]}`;
      if (!(hasCaptions && place(caption, state, radius, marks))) place(shape, state, radius, []);
    }
    // The states of the answer have the first pick of the room.
    const route = new Set(answer?.solution.states);
    for (const state of hasCaptions ? inSight.toSorted((a, b) => Number(route.has(b)) - Number(route.has(a))) : []) {
      const isAlone = sharers[view.spotOf[state]] === 1 && !named.some((badge) => badge.state === state);
      const hasRoom = view.cells.side[state] === 0 || view.cells.side[state] * view.zoom >= 1.5 * MOST_MARK;
      if (isAlone && hasRoom) place(states.captions[state], state, view.radius(state), marks);
    }
  }
}
