// The recorded data, and what an engine knows after some of its expansions.
// The scripts of this folder are joined into one, and share their top-level names.

/**
 * @typedef {number | string} Figure A cost of several parts is text.
 * @typedef {[other: number, label: number | null, cost: number | null]} Step
 * @typedef {{captions: string[], pictures: string[], layers: number[][], steps: (Step[] | null)[][],
 *   labels: string[]}} States
 * @typedef {{ends: number[][], states: number[], sides: number[], bounds: number[], generated: number[],
 *   restarts: number[]}} Trace
 * @typedef {{expanded: number, generated: number, bound: Figure}} Counts
 * @typedef {{outcome: string, length: number | null, cost: Figure | null, reason: string | null}} Ending
 * @typedef {{title: string, countsSteps: boolean, trace: Trace | null, estimates: (number | null)[],
 *   ending: Ending, work: Counts, solution: {states: number[], labels: string[]} | null}} Panel
 * @typedef {{puzzle: string, states: States, panels: Panel[]}} Recording
 */

const Mark = Object.freeze({ unseen: 0, frontier: 1, expanded: 2, backward: 3, current: 4, solution: 5, chosen: 6 });
const FORWARD = 0;
const BACKWARD = 1;

/** The best path to each state so far, from the starts or from the goals. */
class Tree {
  /** @param {number} size */
  constructor(size) {
    /** The path's length or its cost, whichever the engine minimises. */
    this.measure = new Float64Array(size);
    this.cost = new Float64Array(size);
    this.parent = new Int32Array(size);
    this.label = new Int32Array(size);
  }

  /** @param {number[]} roots */
  reset(roots) {
    this.measure.fill(Infinity);
    this.parent.fill(-1);
    for (const root of roots) this.measure[root] = this.cost[root] = 0;
  }

  /** @param {number} state */
  has(state) {
    return this.measure[state] < Infinity;
  }

  /**
   * The states from this one back to a root.
   * @param {number} state
   */
  path(state) {
    const path = [];
    for (let at = state; at >= 0; at = this.parent[at]) path.push(at);
    return path;
  }
}

class Replay {
  /**
   * @param {States} states
   * @param {Panel} panel
   */
  constructor(states, panel) {
    const size = states.captions.length;
    this.states = states;
    this.panel = panel;
    this.trace = panel.trace ?? { ends: [[], []], states: [], sides: [], bounds: [], generated: [], restarts: [] };
    this.length = this.trace.states.length;
    this.position = -1;
    this.marks = new Uint8Array(size);
    this.expansions = new Uint32Array(size);
    this.trees = [new Tree(size), new Tree(size)];
  }

  get isOver() {
    return this.position === this.length;
  }

  /** The state that was expanded last, or -1. */
  get current() {
    return this.position > 0 && !this.isOver ? this.trace.states[this.position - 1] : -1;
  }

  /** How many times the search has started over. */
  get restarts() {
    return this.trace.restarts.filter((at) => at < this.position).length;
  }

  /** @returns {Counts} */
  get counts() {
    const { position, trace } = this;
    if (this.isOver) return this.panel.work;
    return { expanded: position, generated: trace.generated[position], bound: trace.bounds[Math.max(position - 1, 0)] };
  }

  /**
   * Goes to the moment after so many expansions, and says whether that is another one.
   * @param {number} wanted
   */
  seek(wanted) {
    const { trace, marks } = this;
    const position = Math.min(wanted, this.length);
    if (position === this.position) return false;
    this.position = position;
    this.expansions.fill(0);
    for (let at = 0; at < position; at++) this.expansions[trace.states[at]]++;
    marks.fill(Mark.unseen);
    this.trees.forEach((tree, side) => tree.reset(trace.ends[side]));
    for (const state of trace.ends.flat()) marks[state] = Mark.frontier;
    for (let at = trace.restarts.findLast((at) => at < position) ?? 0; at < position; at++) {
      this.expand(trace.states[at], trace.sides[at]);
    }
    return true;
  }

  /**
   * @param {number} state
   * @param {number} side
   */
  expand(state, side) {
    const tree = this.trees[side];
    this.marks[state] = side === FORWARD ? Mark.expanded : Mark.backward;
    for (const [other, label, cost] of this.states.steps[side][state] ?? []) {
      if (label === null || cost === null) continue;
      const measure = tree.measure[state] + (this.panel.countsSteps ? 1 : cost);
      if (measure < tree.measure[other]) {
        tree.measure[other] = measure;
        tree.cost[other] = tree.cost[state] + cost;
        tree.parent[other] = state;
        tree.label[other] = label;
      }
      this.marks[other] ||= Mark.frontier;
    }
  }
}
