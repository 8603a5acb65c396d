// The recorded data, as `src/watch/page.rs` writes and explains it, and the page's elements.
// The scripts of this folder are joined into one, and share their top-level names.

/**
 * @typedef {number | string} Figure A cost is text if it has several parts, or too many digits.
 * @typedef {{captions: string[], pictures: (string | null)[], places: [number, number][], starts: number[],
 *   goals: number[], onlyGoal: number | null, layers: number[][], layersAreComplete: boolean}} States
 * @typedef {{length: number, coverage: "Whole" | "Cut" | "Unlike", ends: number[][], states: number[], sides: number[],
 *   bounds: Figure[], generated: number[], arrivalCounts: number[],
 *   arrivals: {states: number[], labels: number[], costs: Figure[]}, labels: string[],
 *   estimates: Record<number, Figure | null | undefined>[], restarts: number[],
 *   meetings: {state: number, expanded: number}[]}} Trace
 * @typedef {{expanded: number, generated: number, bound: Figure}} Counts
 * @typedef {"BestFound" | "Unproved" | "FewestSteps" | "LeastCost"} Proof
 * @typedef {{outcome: "Solved", length: number, cost: Figure, proof: Proof} | {outcome: "Unsolvable"} |
 *   {outcome: "Stopped", reason: string}} Ending
 * @typedef {{states: number[], pictures: string[], labels: string[], costs: Figure[]}} Route
 * @typedef {{title: string, countsSteps: boolean, weight: number | null, trace: Trace | null, ending: Ending,
 *   work: Counts, solution: Route}} Search
 * @typedef {{rows: string[] | null} | {axes: [string, string]}} Background
 * @typedef {{puzzle: string, question: string | null, input: string | null, states: States,
 *   background: Background | null, panels: Search[], cheapest: number[], hasTables: boolean, hasUnitCosts: boolean,
 *   isRuledOut: boolean, hint: string | null, zero: Figure}} Recording
 * @typedef {(string | HTMLElement)[]} Phrase Text in which some parts are elements, so that no line breaks inside them.
 */

const FORWARD = 0;
const BACKWARD = 1;
/** In place of a state or a step, where there is none. */
const NONE = -1;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @type {(tag: string, text: string) => HTMLElement} */
function textElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Text that moves to the next line as a whole, unless it is longer than a line. @param {string} text */
function unbroken(text) {
  return Object.assign(textElement("span", text), { className: "unbroken" });
}

/**
 * It leaves a text alone that is right already, which spares the browser laying it out again.
 * @type {(selector: string, text: string | Phrase, within?: ParentNode) => void}
 */
function setText(selector, text, within) {
  const [element, parts] = [find(selector, HTMLElement, within), [text].flat()];
  const whole = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  if (element.textContent !== whole) element.replaceChildren(...parts);
}

/** @type {(number: number, least: number, most: number) => number} */
function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

/** The least and the greatest of some numbers, or zeros. @param {number[] | Float64Array} numbers */
function rangeOf(numbers) {
  let [least, most] = [numbers[0] ?? 0, numbers[0] ?? 0];
  for (const number of numbers) [least, most] = [Math.min(least, number), Math.max(most, number)];
  return [least, most];
}

/**
 * The state with the least finite `score`, or NONE.
 * @type {(states: Iterable<number>, score: (state: number) => number) => number}
 */
function leastBy(states, score) {
  let [best, least] = [NONE, Infinity];
  for (const state of states) {
    const own = score(state);
    if (own < least) [best, least] = [state, own];
  }
  return best;
}

/** @type {Recording} */
const recording = JSON.parse(find("#data", HTMLElement).textContent ?? "");
const { states } = recording;
/** The search whose solution is the page's answer. @type {Search | undefined} */
const answer = recording.panels[recording.cheapest[0]];
const STATE_COUNT = states.captions.length;

/** @param {number} state */
function pictureOf(state) {
  return states.pictures[state] ?? states.captions[state] ?? "";
}

/**
 * A picture of a few long lines wraps. Any other keeps its shape, and its letters shrink to fit if they can.
 * @type {(element: HTMLElement, picture: string) => HTMLElement}
 */
function showPicture(element, picture) {
  if (element.textContent === picture) return element;
  const lines = picture.split("\n");
  element.textContent = picture;
  element.classList.toggle("wraps", lines.length <= 3);
  element.style.setProperty("--columns", String(lines.reduce((most, line) => Math.max(most, line.length), 1)));
  return element;
}
