// What an engine knows after some of its expansions.

/** What a state is to an engine. Where states share a spot, the latest of these shows. */
const Mark = Object.freeze({ unseen: 0, unrecorded: 1, expanded: 2, backward: 3, frontier: 4, backwardFrontier: 5 });
const MARKS = Object.values(Mark);
/** Past the end of a recording, a state that was not expanded by then may have been later. */
const MARKS_PAST_A_CUT = MARKS.map((mark) => (mark === Mark.expanded || mark === Mark.backward ? mark : Mark.unrecorded));
/** In place of an arrival, for a state that a side has from the outset. */
const ROOT = -2;

/** @type {Trace} */
const NO_TRACE = {
  length: 0,
  coverage: "Whole",
  ends: [[], []],
  states: [],
  sides: [],
  bounds: [],
  generated: [],
  arrivalCounts: [],
  arrivals: { states: [], labels: [], costs: [] },
  labels: [],
  estimates: [{}, {}],
  restarts: [],
  meetings: [],
};

class Replay {
  /** @param {Search} search */
  constructor(search) {
    this.search = search;
    const trace = (this.trace = search.trace ?? NO_TRACE);
    this.isCut = trace.coverage === "Cut";
    this.isTwoSided = trace.ends[BACKWARD].length > 0;
    this.restarts = trace.restarts.filter((at) => at < trace.length);
    this.firstArrivals = new Uint32Array(trace.length + 1);
    for (let at = 0; at < trace.length; at++) this.firstArrivals[at + 1] = this.firstArrivals[at] + trace.arrivalCounts[at];
    /** For each arrival, the state that was expanded, and the arrival by which that was reached. */
    this.origins = new Int32Array(trace.arrivals.states.length);
    this.parents = new Int32Array(trace.arrivals.states.length);
    /** For each side, the arrival that ends the best path to each state. */
    this.latest = [new Int32Array(STATE_COUNT), new Int32Array(STATE_COUNT)];
    this.marks = new Uint8Array(STATE_COUNT);
    this.position = this.iterationStart = 0;
    this.isOver = false;
    /** Whether the moment that is shown lies beyond what was recorded. */
    this.isUnrecorded = false;
    this.startAt(0);
  }

  /** The positions that it takes on the slider. A cut recording has one more, for the end of the search. */
  get span() {
    return this.trace.length + Number(this.isCut);
  }

  /** The state that was expanded last. */
  get current() {
    return this.position > 0 && !this.isOver && !this.isUnrecorded ? this.trace.states[this.position - 1] : NONE;
  }

  get iteration() {
    return this.restarts.indexOf(this.iterationStart) + 2;
  }

  /** The state on the best path so far that both sides have. */
  get meeting() {
    return (
      this.trace.meetings.findLast(({ expanded }) => expanded > this.iterationStart && expanded <= this.position)?.state ?? NONE
    );
  }

  /** The mark to show for each of `marks`. */
  get shownMarks() {
    return this.isUnrecorded ? MARKS_PAST_A_CUT : MARKS;
  }

  /** @returns {Counts} */
  get counts() {
    const { position, trace } = this;
    if (this.isOver) return this.search.work;
    return { expanded: position, generated: trace.generated[position], bound: trace.bounds[Math.max(position - 1, 0)] ?? 0 };
  }

  /** @param {number} state */
  timesExpanded(state) {
    let times = 0;
    for (let at = 0; at < this.position; at++) if (this.trace.states[at] === state) times++;
    return times;
  }

  /**
   * The arrivals on the best path to a state, from the last to the first.
   * @param {number} state
   * @param {number} side
   */
  arrivalsTo(state, side) {
    const arrivals = [];
    for (let arrival = this.latest[side][state]; arrival >= 0; arrival = this.parents[arrival]) arrivals.push(arrival);
    return arrivals;
  }

  /**
   * Goes to the moment after so many expansions, and says whether that is another one.
   * @param {number} wanted
   * @param {number} last The end of the slider, where every search is over.
   */
  seek(wanted, last) {
    const position = Math.min(wanted, this.trace.length);
    const isOver = wanted >= (this.isCut ? last : this.trace.length);
    const isUnrecorded = this.search.trace === null || (this.isCut && wanted > position);
    if (position === this.position && isOver === this.isOver && isUnrecorded === this.isUnrecorded) return false;
    Object.assign(this, { isOver, isUnrecorded });
    const start = this.restarts.findLast((at) => at < position) ?? 0;
    if (position < this.position || start !== this.iterationStart) this.startAt(start);
    while (this.position < position) this.expand(this.position++);
    return true;
  }

  /** @param {number} start The first expansion of an iteration. */
  startAt(start) {
    this.position = this.iterationStart = start;
    this.marks.fill(Mark.unseen);
    for (const side of [BACKWARD, FORWARD]) {
      this.latest[side].fill(NONE);
      for (const state of this.trace.ends[side]) {
        this.latest[side][state] = ROOT;
        this.marks[state] = side === FORWARD ? Mark.frontier : Mark.backwardFrontier;
      }
    }
  }

  /** @param {number} at */
  expand(at) {
    const { trace, marks } = this;
    const [state, side] = [trace.states[at], trace.sides[at]];
    const latest = this.latest[side];
    marks[state] = side === FORWARD ? Mark.expanded : Mark.backward;
    for (let arrival = this.firstArrivals[at]; arrival < this.firstArrivals[at + 1]; arrival++) {
      const other = trace.arrivals.states[arrival];
      this.origins[arrival] = state;
      this.parents[arrival] = latest[state];
      latest[other] = arrival;
      marks[other] ||= side === FORWARD ? Mark.frontier : Mark.backwardFrontier;
    }
  }
}
