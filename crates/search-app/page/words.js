// What the page says about a search, and about what it knows of a state.

/** A sentence lists no more labels than this. */
const MOST_LABELS = 12;
/** As the command line writes them: to six decimals, or to four digits if that is more. */
const LARGE_NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const SMALL_NUMBERS = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** @param {Figure} number */
function figure(number) {
  if (typeof number === "string") return number;
  return (Math.abs(number) < 0.001 ? SMALL_NUMBERS : LARGE_NUMBERS).format(number);
}

/** @type {(count: number, noun: string) => string} */
function several(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A label, in quotes if a comma in it could be taken for the end of it. One inside brackets could not. @param {string} label */
function quotedLabel(label) {
  return label.replace(/\([^()]*\)|\[[^[\]]*\]/g, "").includes(",") ? `“${label}”` : label;
}

/** Items with commas between them, each of which stays on one line. @type {(items: string[]) => Phrase} */
function listOf(items) {
  return items.flatMap((item, at) => (at + 1 < items.length ? [unbroken(`${item},`), " "] : [unbroken(item)]));
}

/**
 * The first of some labels, with a count for each that comes three times or more in a row.
 * @type {(count: number, label: (at: number) => string) => string[]}
 */
function inBrief(count, label) {
  const list = [];
  for (let at = 0, run = 1; at < count; at += run) {
    if (list.length === MOST_LABELS) return [...list, "…"];
    for (run = 1; at + run < count && label(at + run) === label(at);) run++;
    if (run === 2) run = 1;
    list.push(`${quotedLabel(label(at))}${run === 1 ? "" : ` (${figure(run)} times)`}`);
  }
  return list;
}

/** @param {Search} search */
function wasStopped({ ending }) {
  return ending.outcome === "Stopped" || (ending.outcome === "Solved" && ending.proof === "BestFound");
}

/** How a search that found no solution knows that there is none. @param {Search} search */
function impossibilityText({ work, trace }) {
  if (recording.isRuledOut) return "The puzzle proves that without a search, by an argument such as parity";
  if (work.expanded === 0) return "The engine could tell that without expanding a state";
  if (trace?.ends[BACKWARD].length) return "It searched from both ends, and one side ran out of states without meeting the other";
  return "The search ran out of states that could lead to a goal";
}

/** @param {Search} search */
function endingText(search) {
  const { ending } = search;
  if (ending.outcome === "Unsolvable") return `No solution exists. ${impossibilityText(search)}`;
  if (ending.outcome === "Stopped") return `No answer, since ${ending.reason}`;
  const { length, cost, proof } = ending;
  const proved = {
    FewestSteps: "the fewest possible",
    LeastCost: "the cheapest possible",
    Unproved: "not proved best",
    BestFound: "the best found, not proved best",
  }[proof];
  if (recording.hasUnitCosts) return `${several(length, "step")}, ${proved}`;
  if (proof === "FewestSteps") return `${several(length, "step")}, ${proved}, at cost ${figure(cost)}`;
  return `${several(length, "step")} at cost ${figure(cost)}, ${proved}`;
}

/** What a solution has had to leave out, if anything. @param {Search} search */
function omissionText({ ending, solution }) {
  if (ending.outcome !== "Solved" || solution.states.length > 0) return "";
  return solution.labels.length > 0 ? "too long to draw or walk" : "too long to show";
}

/** @param {Replay} replay */
function countsText({ counts, isOver, isUnrecorded }) {
  const more = isUnrecorded && !isOver ? "+" : "";
  return `${figure(counts.expanded)}${more} expanded · ${figure(counts.generated)}${more} generated`;
}

/** @param {Replay} replay */
function boundText({ counts, search, isOver }) {
  if (isOver && search.ending.outcome === "Unsolvable") return "no solution exists";
  const needsNoStep = search.ending.outcome === "Solved" && search.ending.length === 0;
  if ((counts.bound === 0 || counts.bound === recording.zero) && !needsNoStep) return "no bound proved";
  return `bound ${figure(counts.bound)}: no solution ${search.countsSteps ? "is shorter" : "costs less"}`;
}

/** @param {Replay} replay */
function cutText({ trace, search }) {
  return `cut after ${figure(trace.length)} of ${several(search.work.expanded, "expansion")}`;
}

/** @param {Replay} replay */
function statusText(replay) {
  const { trace, search, restarts, isOver, isCut, meeting } = replay;
  if (search.trace === null) return "Only its answer is shown, since this engine's work cannot be recorded.";
  const sentences = [];
  if (replay.isUnrecorded) sentences.push(`The recording was ${cutText(replay)}, and the rest is not recorded.`);
  else if (isOver) sentences.push(wasStopped(search) ? "Stopped." : "Finished.");
  else sentences.push(replay.position === 0 ? "At the start." : "Searching.");
  if (restarts.length > 0) {
    sentences.push(`Iteration ${figure(replay.iteration)} of ${isCut ? "at least " : ""}${figure(restarts.length + 1)}.`);
    sentences.push("Each starts over, and may leave out part of its frontier.");
  }
  if (meeting !== NONE) {
    const isFinal = isOver && !isCut && search.ending.outcome === "Solved";
    sentences.push(`The two sides met at ${states.captions[meeting]}${isFinal ? "" : ", on the best path so far"}.`);
  }
  if (isOver && trace.coverage === "Unlike") {
    sentences.push(
      `The marks are of a second run, with ${several(trace.length, "expansion")}, which stored its states in another way.`,
    );
  }
  return sentences.join(" ");
}

/**
 * The best path to a state along the steps that one side has generated, with the estimate if the engine asked for it.
 * @type {(replay: Replay, state: number, side: number) => Phrase[]}
 */
function pathLines(replay, state, side) {
  const { trace, search } = replay;
  if (replay.latest[side][state] === NONE) return [];
  const arrivals = replay.arrivalsTo(state, side);
  const measure = search.countsSteps ? arrivals.length : (trace.arrivals.costs[arrivals[0]] ?? recording.zero);
  // A beam, for one, may have dropped that path and kept a dearer one.
  const doubt = search.weight === null && arrivals.length > 0 ? ", on a path that it may not have kept" : "";
  const lines = [
    `${search.countsSteps ? "Steps" : "Cost"} ${side === FORWARD ? "so far" : "to a goal"} ${figure(measure)}${doubt}`,
  ];
  const estimate = trace.estimates[side][state];
  if (estimate === null) lines.push("A dead end, by its estimate");
  else if (estimate !== undefined) lines.push(`Estimate ${side === FORWARD ? "" : "from the start "}${figure(estimate)}`);
  // A search from both ends has a total of its own.
  if (typeof measure === "number" && typeof estimate === "number" && search.weight !== null && !replay.isTwoSided) {
    const weighted = search.weight === 1 ? "" : `, with the estimate × ${search.weight}`;
    lines[1] += ` · total ${figure(measure + search.weight * estimate)}${weighted}`;
  }
  const labels = inBrief(arrivals.length, (at) => trace.labels[trace.arrivals.labels[arrivals[at]]]);
  if (side === FORWARD) labels.reverse();
  const way = arrivals.length > 0 ? ["By ", ...listOf(labels)] : [side === FORWARD ? "A start" : "A goal"];
  return [...lines.map((line) => [line]), way];
}

/**
 * What one engine knows of a state.
 * @type {(replay: Replay, state: number) => Phrase}
 */
function visitText(replay, state) {
  const paths = [FORWARD, BACKWARD].flatMap((side) => pathLines(replay, state, side));
  const times = replay.timesExpanded(state);
  const step = replay.isOver ? replay.search.solution.states.indexOf(state) : NONE;
  const lines = [];
  if (times > 0) lines.push(`Expanded ${several(times, "time")}${replay.isUnrecorded ? " before the cut" : ""}`);
  else if (paths.length > 0)
    lines.push(replay.isUnrecorded ? "Generated before the cut; the rest is not recorded" : "Not expanded");
  if (paths.length === 0 && replay.isUnrecorded) lines.push(times > 0 ? "The rest is not recorded" : "Not recorded");
  else if (paths.length === 0 && replay.iteration === 1) lines.push("Not reached");
  else if (paths.length === 0)
    lines.push(step === NONE ? "Not reached in this iteration" : "An earlier iteration found the answer; the last did not come here");
  if (step > 0) paths.push([`On its solution, after ${several(step, "step")}`]);
  if (step === 0 && paths.length === 0) paths.push(["The start of its solution"]);
  return [...lines, ...paths].flatMap((line, at) => [at === 0 ? "" : "\n", line].flat());
}

/** @type {(search: Search, step: number) => Phrase} */
function stepText(search, step) {
  const { labels, costs } = search.solution;
  if (search.ending.outcome !== "Solved") return ["no solution to walk"];
  if (step === NONE) return [omissionText(search) || "not on its solution"];
  if (step === 0) return ["the start of its solution"];
  const cost = costs.length > 0 ? [`which costs ${figure(costs[step - 1])}`] : [];
  return [`step ${figure(step)} of ${figure(labels.length)} is `, ...listOf([quotedLabel(labels[step - 1]), ...cost])];
}
