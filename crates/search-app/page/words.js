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
    list.push(run === 1 ? label(at) : `${label(at)} (${figure(run)} times)`);
  }
  return list;
}

/** @param {Search} search */
function wasStopped({ ending }) {
  return ending.outcome === "Stopped" || (ending.outcome === "Solved" && ending.proof === "BestFound");
}

/** @param {Search} search */
function endingText({ ending }) {
  if (ending.outcome === "Unsolvable") return "Proved impossible";
  if (ending.outcome === "Stopped") return `No answer, since ${ending.reason}`;
  const { length, cost, proof } = ending;
  const proved = {
    FewestSteps: "the fewest possible",
    LeastCost: "the cheapest possible",
    Unproved: "not proved best",
    BestFound: "the best found, not proved best",
  }[proof];
  if (cost === length && proof !== "LeastCost") return `${several(length, "step")}, ${proved}`;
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
function boundText({ counts, search }) {
  if (counts.bound === 0 || counts.bound === recording.zero) return "no bound proved";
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
 * @type {(replay: Replay, state: number, side: number) => string[]}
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
  return [...lines, arrivals.length > 0 ? `By ${labels.join(", ")}` : side === FORWARD ? "A start" : "A goal"];
}

/**
 * What one engine knows of a state.
 * @type {(replay: Replay, state: number) => string}
 */
function visitText(replay, state) {
  const paths = [FORWARD, BACKWARD].flatMap((side) => pathLines(replay, state, side));
  const times = replay.timesExpanded(state);
  const lines = [];
  if (times > 0) lines.push(`Expanded ${several(times, "time")}${replay.isUnrecorded ? " before the cut" : ""}`);
  else if (paths.length > 0)
    lines.push(replay.isUnrecorded ? "Generated before the cut; the rest is not recorded" : "Not expanded");
  if (paths.length === 0 && replay.isUnrecorded) lines.push(times > 0 ? "The rest is not recorded" : "Not recorded");
  else if (paths.length === 0) lines.push(replay.iteration > 1 ? "Not reached in this iteration" : "Not reached");
  const step = replay.isOver ? replay.search.solution.states.indexOf(state) : NONE;
  if (step > 0) paths.push(`On its solution, after ${several(step, "step")}`);
  if (step === 0 && paths.length === 0) paths.push("The start of its solution");
  return [...lines, ...paths].join("\n");
}

/** @type {(search: Search, step: number) => string} */
function stepText(search, step) {
  const { labels } = search.solution;
  if (search.ending.outcome !== "Solved") return "no solution to walk";
  if (step === NONE) return omissionText(search) || "not on its solution";
  return step === 0 ? "the start of its solution" : `step ${figure(step)} of ${figure(labels.length)} is ${labels[step - 1]}`;
}
