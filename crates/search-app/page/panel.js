// One engine's part of the page: its counts, its picture, its solution, and what it knows of the chosen state.

/** A restart is announced for this many milliseconds. */
const ANNOUNCEMENT = 1500;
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
    /** The timer that ends the announcement of a restart. */
    this.newsTimer = 0;

    if (this.replay.restarts.length > 0) document.body.classList.add("has-restarts");
    setText("h2", search.title, element);
    setText("h3", search.title, this.visit);
    setText(".ending", `${[endingText(search), omissionText(search)].filter(Boolean).join("; ")}.`, element);
    const { labels, costs } = search.solution;
    labels.forEach((label, step) => {
      const move = this.moves.appendChild(document.createElement("li"));
      move.append(textElement("span", label));
      if (costs.length > 0) move.append(" ", textElement("small", `cost ${figure(costs[step])}`));
    });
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

  /** Scrolls the page until the chosen state is in sight. The frame's `scroll-margin` keeps it clear of the controls and the details. */
  scrollToChoice() {
    find(".chosen", HTMLElement, this.element).scrollIntoView({ block: "nearest" });
  }

  /** Announces the iteration that is shown if it `hasJustBegun`, and otherwise ends any announcement. @param {boolean} hasJustBegun */
  announceIteration(hasJustBegun) {
    clearTimeout(this.newsTimer);
    setText(".news", hasJustBegun ? `Starts over: iteration ${figure(this.replay.iteration)}` : "", this.element);
    if (hasJustBegun) this.newsTimer = setTimeout(() => this.announceIteration(false), ANNOUNCEMENT);
  }

  /** @param {Scenery} scenery */
  setScenery(scenery) {
    this.painter = new Painter(this.canvas, this.replay, scenery);
    this.isStale = true;
  }

  /** @type {(player: Player, isWalked: boolean) => void} */
  showMoment({ position, last, isPlaying }, isWalked) {
    const { replay, element } = this;
    const { iteration } = replay;
    const hasMoved = replay.seek(position, last);
    const showsSolution = replay.isOver || isWalked;
    if (!hasMoved && !this.isStale && showsSolution === this.showsSolution) return;
    Object.assign(this, { isStale: false, showsSolution });
    setText(".counts", countsText(replay), element);
    setText(".bound", boundText(replay), element);
    setText(".status", statusText(replay), element);
    // Playing may pass a restart between two frames. A jump into the middle of an iteration is no restart.
    if (replay.iteration !== iteration)
      this.announceIteration(replay.iteration > iteration && (isPlaying || position === replay.iterationStart + 1));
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
    const half = frameRadius(view.radius(state));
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
