// One engine's part of the page: its counts, its picture, its solution, and what it knows of the chosen state.

/** A restart is announced for about this many seconds of playing. */
const ANNOUNCEMENT = 1.2;
const MOST_EXPANDED = Math.max(1, ...recording.panels.map(({ work }) => work.expanded));

/** @type {(id: string, parent: string) => HTMLElement} */
function fromTemplate(id, parent) {
  const element = find("*", HTMLElement, document.importNode(find(id, HTMLTemplateElement).content, true));
  return find(parent, HTMLElement).appendChild(element);
}

class Panel {
  /** @param {Search} search */
  constructor(search) {
    this.search = search;
    this.replay = new Replay(search);
    const element = (this.element = fromTemplate("#panel", "#panels"));
    this.visit = fromTemplate("#visit", "#visits");
    this.canvas = find("canvas", HTMLCanvasElement, element);
    this.canvas.ariaLabel = `The states that ${search.title} has reached`;
    this.moves = find(".moves", HTMLElement, element);
    /** @type {Painter | null} */
    this.painter = null;
    /** Whether the picture must be painted again, and whether it has the solution. */
    this.isStale = true;
    this.showsSolution = false;

    setText("h2", search.title, element);
    setText("h3", search.title, this.visit);
    setText(".ending", `${[endingText(search), omissionText(search)].filter(Boolean).join("; ")}.`, element);
    for (const label of search.solution.labels) this.moves.append(textElement("li", label));
    this.setWidth(".whole", search.work.expanded);
    this.setWidth(".recorded", this.replay.isCut ? this.replay.trace.length : search.work.expanded);
  }

  /** Of a part of the bar, which has one scale in all panels. @type {(part: string, expansions: number) => void} */
  setWidth(part, expansions) {
    find(part, HTMLElement, this.element).style.width = `${(100 * expansions) / MOST_EXPANDED}%`;
  }

  /** The place of a state in its solution, or NONE. @param {number} state */
  stepOf(state) {
    return this.search.solution.states.indexOf(state);
  }

  /** Scrolls the page, if the details have come to lie over the chosen state, as they can on a phone. */
  uncoverChoice() {
    const frame = find(".chosen", HTMLElement, this.element).getBoundingClientRect();
    const details = find("#details", HTMLElement).getBoundingClientRect();
    if (frame.left > details.left && frame.bottom > details.top) scrollBy(0, frame.bottom + frame.height - details.top);
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    this.painter = new Painter(this.canvas, this.replay, scenery);
    this.isStale = true;
  }

  /** @type {(player: Player, isWalked: boolean) => void} */
  showMoment({ position, last, speed }, isWalked) {
    const { replay, element } = this;
    const hasMoved = replay.seek(position, last);
    const showsSolution = replay.isOver || isWalked;
    if (!hasMoved && !this.isStale && showsSolution === this.showsSolution) return;
    Object.assign(this, { isStale: false, showsSolution });
    setText(".counts", countsText(replay), element);
    setText(".bound", boundText(replay), element);
    setText(".status", statusText(replay), element);
    const isFresh =
      replay.iteration > 1 && replay.current !== NONE && position - replay.iterationStart <= Math.max(1, speed * ANNOUNCEMENT);
    setText(".news", isFresh ? `Starts over: iteration ${figure(replay.iteration)}` : "", element);
    this.setWidth(".done", replay.position);
    this.painter?.paint(showsSolution ? this.search.solution.states : []);
  }

  /** @type {(view: View, state: number, step: number, isActive: boolean) => void} */
  showChoice(view, state, step, isActive) {
    const { element, moves } = this;
    for (const part of [element, this.visit]) part.classList.toggle("active", isActive);
    setText("p", state === NONE ? "" : visitText(this.replay, state), this.visit);
    const frame = find(".chosen", HTMLElement, element);
    frame.hidden = !(view.spotOf[state] >= 0);
    const half = Math.max(view.radius(state) + 5, 11);
    if (!frame.hidden)
      Object.assign(frame.style, {
        left: `${view.x(state) - half}px`,
        top: `${view.y(state) - half}px`,
        width: `${2 * half}px`,
        height: `${2 * half}px`,
      });

    const [marked, move] = [moves.querySelector("[aria-current]"), isActive ? moves.children.item(step - 1) : null];
    if (marked === move) return;
    marked?.removeAttribute("aria-current");
    if (!(move instanceof HTMLElement)) return;
    move.ariaCurrent = "step";
    moves.scrollTop = clamp(moves.scrollTop, move.offsetTop + move.offsetHeight - moves.clientHeight, move.offsetTop);
  }
}
