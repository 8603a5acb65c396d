// What the page says in words: a panel's counts and status, and all about the chosen state.

/** @param {Figure} number */
function figure(number) {
  if (typeof number === "string") return number;
  return number.toLocaleString("en", number < 0.1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 3 });
}

/** @type {(count: number, noun: string) => string} */
function several(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Replay} replay */
function countsText({ counts }) {
  return `${figure(counts.expanded)} expanded · ${figure(counts.generated)} generated · bound ${figure(counts.bound)}`;
}

/** @param {Replay} replay */
function statusText(replay) {
  const { ending, work, trace } = replay.panel;
  if (!replay.isOver) {
    if (replay.trace.restarts.length > 0) return `Iteration ${replay.restarts + 1}`;
    return replay.position === 0 ? "At the start" : "Searching";
  }
  const { length, cost } = ending;
  let text = ending.reason === null ? "Proved impossible." : `Stopped: ${ending.reason}.`;
  if (length !== null && cost !== null) {
    const isProved = (replay.panel.countsSteps ? length : cost) === work.bound;
    text = `Solved in ${several(length, "step")}${cost === length ? "" : ` at cost ${figure(cost)}`}`;
    text += isProved ? "." : ", not proved shortest.";
  }
  if (trace === null) return `${text} This engine's work cannot be recorded.`;
  return replay.length < work.expanded ? `${text} The recording was cut after ${several(replay.length, "expansion")}.` : text;
}

/**
 * The lines about what one engine knows of a state.
 * @type {(replay: Replay, state: number) => string[]}
 */
function visitLines(replay, state) {
  const { labels } = replay.states;
  const [forward, backward] = [replay.trees[FORWARD], replay.trees[BACKWARD]];
  /** @type {(tree: Tree) => string[]} */
  const labelsOf = (tree) => tree.path(state).slice(0, -1).map((at) => labels[tree.label[at]]);
  const lines = [];
  const place = (replay.isOver ? replay.panel.solution?.states.indexOf(state) : undefined) ?? -1;
  if (forward.has(state)) {
    const [cost, estimate] = [forward.cost[state], replay.panel.estimates[state]];
    const rest = estimate === null ? "a dead end" : `estimate ${figure(estimate)} · total ${figure(cost + estimate)}`;
    lines.push(`Cost so far ${figure(cost)} · ${rest}`);
    lines.push(forward.parent[state] < 0 ? "A start" : `By ${labelsOf(forward).reverse().join(", ")}`);
  } else if (place > 0) {
    lines.push(`On its solution, by ${replay.panel.solution?.labels.slice(0, place).join(", ")}`);
  }
  if (backward.has(state)) {
    const cost = figure(backward.cost[state]);
    lines.push(backward.parent[state] < 0 ? "A goal" : `Cost to a goal ${cost}, by ${labelsOf(backward).join(", ")}`);
  }
  if (lines.length === 0) lines.push(replay.restarts > 0 ? "Not reached in this iteration" : "Not reached");
  return [`Expanded ${several(replay.expansions[state], "time")}`, ...lines];
}

/** @type {(tag: string, text: string) => HTMLElement} */
function textElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @type {(replay: Replay, state: number) => HTMLElement} */
function visitElement(replay, state) {
  const element = document.createElement("div");
  element.append(textElement("h3", replay.panel.title), ...visitLines(replay, state).map((line) => textElement("p", line)));
  return element;
}
