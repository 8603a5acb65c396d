// The top of the page: the question, the answer, who worked least, and the legend.

/** The question quotes no caption with more characters. */
const LONGEST_QUOTED_CAPTION = 30;

/** The caption of a state that the question can quote. @param {number | null} state */
function quotable(state) {
  const caption = recording.question === null && state !== null ? states.captions[state] : undefined;
  return caption !== undefined && caption.length <= LONGEST_QUOTED_CAPTION ? caption : undefined;
}

const quoted = { start: quotable(states.starts.length === 1 ? states.starts[0] : null), goal: quotable(states.onlyGoal) };

function questionText() {
  const from = quoted.start ?? (states.starts.length === 1 ? "the start" : "any start");
  return recording.question ?? `Get from ${from} to ${quoted.goal ?? (states.onlyGoal === null ? "a goal" : "the goal")}`;
}

function answerText() {
  if (answer) {
    const { labels } = answer.solution;
    return [endingText(answer), labels.length > 0 ? ": " : ".", ...listOf(inBrief(labels.length, (at) => labels[at]))];
  }
  const proof = recording.panels.find((search) => !wasStopped(search));
  if (!proof) return "None yet, since no search finished.";
  return `${endingText(proof)}.${recording.hint === null ? "" : ` Hint: ${recording.hint}.`}`;
}

function workText() {
  const { panels, cheapest, hasTables } = recording;
  const byWork = panels.toSorted((a, b) => a.work.expanded - b.work.expanded);
  const least = byWork.filter((search) => search.work.expanded === byWork[0].work.expanded && !wasStopped(search));
  const dearer = least.filter((search) => answer && !cheapest.includes(panels.indexOf(search)));
  /** @param {Search[]} searches */
  const names = (searches) => new Intl.ListFormat("en").format(searches.map(({ title }) => title));
  let verdict = `${names(least)} worked ${least.length === panels.length ? "equally" : "least"}`;
  if (dearer.length > 0) verdict += `, but ${least.length === 1 ? "its answer" : `the answer of ${names(dearer)}`} costs more`;
  const list = byWork.map(
    (search) => `${figure(search.work.expanded)} by ${search.title}${wasStopped(search) ? " until it stopped" : ""}`,
  );
  return `${least.length > 0 && panels.length > 1 ? `${verdict}. ` : ""}Expansions${hasTables ? ", besides building tables" : ""}: ${list.join("; ")}.`;
}

function showHeading() {
  document.title = `${recording.puzzle}: ${questionText()}`;
  setText("#title", document.title);
  setText("#answer", answerText());
  setText("#work", workText());
  /** It leaves out what is `said` already. @type {(name: string, picture?: string, said?: string) => void} */
  const add = (name, picture, said) => {
    if (!picture || picture === said) return;
    const figure = find("#case", HTMLElement).appendChild(document.createElement("figure"));
    figure.append(textElement("figcaption", name), showPicture(document.createElement("pre"), picture));
  };
  const pictures = answer?.solution.pictures ?? [];
  add("Input", recording.input?.replace(/^\s*\n/, "").trimEnd(), states.captions[states.starts[0]]);
  add(states.starts.length > 1 ? "A start" : "Start", pictures[0] ?? pictureOf(states.starts[0]), quoted.start);
  add(states.onlyGoal === null ? "A goal" : "Goal", pictures.at(-1) ?? pictureOf(states.goals[0]), quoted.goal);
}

/** It names only the shapes that the page can show. @type {(replays: Replay[], layout: Layout) => void} */
function showLegend(replays, layout) {
  const isTwoSided = replays.some((replay) => replay.isTwoSided);
  const { background } = recording;
  const rows = (layout.isMap && background && "rows" in background && background.rows) || [];
  /** @type {Partial<Record<Shape, boolean>>} */
  const isUsed = {
    unseen: !layout.isMap,
    unrecorded: replays.some(({ isCut, search }) => isCut || search.trace === null),
    backward: isTwoSided,
    backwardFrontier: isTwoSided,
    meeting: isTwoSided,
    wall: rows.some((row) => row.includes("#")),
    shade: rows.some((row) => row.includes("~")),
  };
  const items = SHAPE_NAMES.filter((shape) => isUsed[shape] ?? true).map((shape) => {
    const [item, pen] = [textElement("li", SHAPES[shape].legend), penFor(document.createElement("canvas"), 20, 20)];
    drawShape(pen, shape, 10, 10, 6);
    item.prepend(pen.canvas);
    return item;
  });
  find("#legend", HTMLElement).replaceChildren(...items);
}
