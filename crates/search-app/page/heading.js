// The top of the page: the question, the answer, who worked least, and the legend.

/** The question quotes no caption with more characters. */
const LONGEST_QUOTED_CAPTION = 30;

function questionText() {
  /** @type {(state: number | null, otherwise: string) => string} */
  const name = (state, otherwise) => {
    return state !== null && states.captions[state].length <= LONGEST_QUOTED_CAPTION ? states.captions[state] : otherwise;
  };
  const from = states.starts.length === 1 ? name(states.starts[0], "the start") : "any start";
  return recording.question ?? `Get from ${from} to ${name(states.onlyGoal, states.onlyGoal === null ? "a goal" : "the goal")}`;
}

function answerText() {
  const { panels, best } = recording;
  if (best === null) {
    return panels.some(({ ending }) => ending.reason === null) ? "It is proved impossible." : "None yet, since no search finished.";
  }
  const labels = panels[best].solution?.labels ?? [];
  const quoted = inBrief(labels.length, (at) => labels[at]);
  return `${endingText(panels[best])}${labels.length > 0 ? `: ${quoted.join(", ")}` : "."}`;
}

function workText() {
  const byWork = recording.panels.toSorted((a, b) => a.work.expanded - b.work.expanded);
  const [least, next] = byWork.filter(({ ending }) => ending.reason === null);
  const list = byWork.map(({ title, work, ending }) => `${title} ${figure(work.expanded)}${ending.reason === null ? "" : " until it stopped"}`);
  const isClear = next && least.work.expanded < next.work.expanded && least === byWork[0];
  return `${isClear ? `${least.title} worked least. ` : ""}Expansions: ${list.join("; ")}.`;
}

function showHeading() {
  const { puzzle, input, panels, best } = recording;
  document.title = `${puzzle}: ${questionText()}`;
  setText("#title", document.title);
  setText("#answer", answerText());
  setText("#work", workText());
  const [start] = states.starts;
  const goal = best === null ? undefined : panels[best].solution?.pictures.at(-1);
  const quote = input?.replace(/^\s*\n/, "").trimEnd();
  const pictures = [
    ["Input", quote === states.captions[start] ? undefined : quote],
    [states.starts.length > 1 ? "A start" : "Start", start === undefined ? undefined : pictureOf(start)],
    [states.onlyGoal === null ? "A goal" : "Goal", goal ?? (states.goals.length > 0 ? pictureOf(states.goals[0]) : undefined)],
  ];
  for (const [name = "", picture] of pictures) {
    if (picture === undefined || (name !== "Input" && recording.question === null && document.title.includes(picture))) continue;
    find("#case", HTMLElement).appendChild(document.createElement("figure")).append(textElement("figcaption", name), textElement("pre", picture));
  }
}

/** It names only the shapes that the page can show. @type {(replays: Replay[], layout: Layout) => void} */
function showLegend(replays, layout) {
  const isTwoSided = replays.some((replay) => replay.isTwoSided);
  /** @type {Partial<Record<Shape, boolean>>} */
  const isUsed = {
    unseen: !layout.isMap,
    unrecorded: replays.some(({ isCut, search }) => isCut || search.trace === null),
    backward: isTwoSided,
    backwardFrontier: isTwoSided,
    meeting: isTwoSided,
  };
  const items = SHAPE_NAMES.filter((shape) => isUsed[shape] ?? true).map((shape) => {
    const [item, pen] = [textElement("li", SHAPES[shape].legend), penFor(document.createElement("canvas"), 20, 20)];
    drawShape(pen, shape, 10, 10, 6);
    item.prepend(pen.canvas);
    return item;
  });
  find("#legend", HTMLElement).replaceChildren(...items);
}
