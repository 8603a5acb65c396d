// What is chosen, the keys and buttons, and keeping the page up to date.

/** The keys pan by this many pixels. */
const PAN_STEP = 60;

const panels = recording.panels.map((search) => new Panel(search));
const replays = panels.map(({ replay }) => replay);
const { background } = recording;
const ownLayouts = background ? ["axes" in background ? planeLayout(background.axes) : mapLayout(background.rows)] : [];
const layouts = [...ownLayouts, rowLayout()];
const layoutMenu = find("#layout", HTMLSelectElement);
const player = new Player(replays, () => {
  choice.isWalking = false;
  update();
});

let view = new View(layouts[0]);
let isViewStale = true;
/** The chosen state, and its place in the solution of the panel that was used last. A walk shows that solution. */
const choice = {
  state: answer?.solution.states[0] ?? states.starts[0] ?? NONE,
  step: NONE,
  panel: panels[recording.cheapest[0] ?? 0],
  isWalking: false,
};
choice.step = choice.panel.stepOf(choice.state);

function update() {
  if (isViewStale) {
    isViewStale = false;
    view.project();
    const scenery = new Scenery(view);
    for (const panel of panels) panel.setScenery(scenery);
    // A swipe scrolls the page, until the user has zoomed in.
    document.body.classList.toggle("zoomed", view.zoom > view.leastZoom);
  }
  const {
    state,
    step,
    panel: { search },
  } = choice;
  for (const panel of panels) {
    panel.showMoment(player, choice.isWalking && panel === choice.panel);
    panel.showChoice(view, state, step, panel === choice.panel);
  }
  showPicture(find("#picture", HTMLElement), search.solution.pictures[step] ?? pictureOf(state));
  setText("#step", [`${search.title}: `, ...stepText(search, step)]);
  const sharers = view.sharers(state);
  setText(
    "#sharers",
    sharers.length > 1 ? `${figure(sharers.indexOf(state) + 1)} of ${figure(sharers.length)} on this spot: next` : "",
  );
}

/** Many events can come between two frames, and one update serves them all. */
function viewChanged() {
  if (!isViewStale) requestAnimationFrame(update);
  isViewStale = true;
}

/** @type {(state: number, step?: number) => void} */
function choose(state, step) {
  if (state === NONE) return;
  Object.assign(choice, { state, step: step ?? choice.panel.stepOf(state), isWalking: step !== undefined });
  document.body.classList.add("has-chosen");
  update();
  choice.panel.scrollToChoice();
}

/** Chooses a state, and pans the view to it. @type {(state: number, step?: number) => void} */
function goTo(state, step) {
  if (view.reveal(state)) isViewStale = true;
  choose(state, step);
}

/** @param {number} wanted */
function walkTo(wanted) {
  const route = choice.panel.search.solution.states;
  const step = clamp(wanted, 0, route.length - 1);
  if (route.length > 0) goTo(route[step], step);
}

/** @param {Panel} panel */
function activate(panel) {
  if (panel === choice.panel) return;
  Object.assign(choice, { panel, step: panel.stepOf(choice.state), isWalking: false });
  update();
}

/** Zooms about the chosen state if that is in sight, and otherwise about the middle. @param {number} factor */
function zoom(factor) {
  const [{ state }, { box, cells }] = [choice, view];
  const [x, y] = [view.screenX(cells.x[state]), view.screenY(cells.y[state])];
  if (view.shows(x, y)) {
    view.magnify(factor, x, y);
    view.reveal(state);
  } else view.magnify(factor, box.left + box.width / 2, box.top + box.height / 2);
  viewChanged();
}

/** @type {(dx: number, dy: number) => void} */
function pan(dx, dy) {
  if (view.zoom === 1) return;
  view.pan(dx, dy);
  viewChanged();
}

function refresh() {
  readColours();
  view.resize(panels[0].canvas.clientWidth, panels[0].canvas.clientHeight);
  isViewStale = true;
  showLegend(replays, view.layout);
  setText("#note", view.layout.note);
  update();
}

/** @param {number} index */
function useLayout(index) {
  layoutMenu.selectedIndex = index % layouts.length;
  view = new View(layouts[layoutMenu.selectedIndex]);
  view.resize(panels[0].canvas.clientWidth, panels[0].canvas.clientHeight);
  if (view.layout.isMap) view.frameStates();
  refresh();
}

function nextSharer() {
  const sharers = view.sharers(choice.state);
  choose(sharers[(sharers.indexOf(choice.state) + 1) % sharers.length] ?? NONE);
}

/** @type {{button?: string, keys: string[], act: () => void}[]} */
const ACTIONS = [
  { button: "#play", keys: [" "], act: () => player.toggle() },
  { button: "#back", keys: ["ArrowLeft"], act: () => player.jump(player.position - 1) },
  { button: "#forward", keys: ["ArrowRight"], act: () => player.jump(player.position + 1) },
  { keys: ["Home"], act: () => player.jump(0) },
  { keys: ["End"], act: () => player.jump(player.last) },
  { keys: ["ArrowUp"], act: () => player.shiftSpeed(1) },
  { keys: ["ArrowDown"], act: () => player.shiftSpeed(-1) },
  { button: "#zoom-in", keys: ["+", "="], act: () => zoom(2) },
  { button: "#zoom-out", keys: ["-"], act: () => zoom(0.5) },
  { button: "#fit", keys: ["0"], act: () => zoom(0) },
  { keys: ["Shift+ArrowLeft"], act: () => pan(PAN_STEP, 0) },
  { keys: ["Shift+ArrowRight"], act: () => pan(-PAN_STEP, 0) },
  { keys: ["Shift+ArrowUp"], act: () => pan(0, PAN_STEP) },
  { keys: ["Shift+ArrowDown"], act: () => pan(0, -PAN_STEP) },
  { keys: ["l"], act: () => useLayout(layoutMenu.selectedIndex + 1) },
  { keys: ["a"], act: () => goTo(view.beside(choice.state, -1)) },
  { keys: ["d"], act: () => goTo(view.beside(choice.state, 1)) },
  { keys: ["w"], act: () => goTo(view.beyond(choice.state, -1)) },
  { keys: ["s"], act: () => goTo(view.beyond(choice.state, 1)) },
  { button: "#previous", keys: ["p"], act: () => walkTo(choice.step - 1) },
  { button: "#next", keys: ["n"], act: () => walkTo(choice.step + 1) },
  { keys: ["g"], act: () => (choice.panel.search.solution.states.length > 0 ? walkTo(Infinity) : goTo(states.goals[0] ?? NONE)) },
  { button: "#sharers", keys: [], act: nextSharer },
  { button: "#close", keys: ["Escape"], act: () => document.body.classList.remove("has-chosen") },
];

/** Whether the control that has the focus uses this key itself. @type {(control: EventTarget | null, key: string) => boolean} */
function isUsedBy(control, key) {
  if (control instanceof HTMLSelectElement) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  return control instanceof HTMLButtonElement && key === " ";
}

/** @param {KeyboardEvent} event */
function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const name = key.length === 1 ? key.toLowerCase() : `${shiftKey ? "Shift+" : ""}${key}`;
  return ctrlKey || metaKey || altKey || isUsedBy(target, name) ? undefined : ACTIONS.find(({ keys }) => keys.includes(name));
}

function listen() {
  for (const { button, act } of ACTIONS) if (button) find(button, HTMLElement).addEventListener("click", act);
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.act();
  });
  layoutMenu.addEventListener("change", () => useLayout(layoutMenu.selectedIndex));
  for (const panel of panels) {
    const { element, canvas, moves, replay } = panel;
    element.addEventListener("click", () => activate(panel), { capture: true });
    // Under a pointer that is still down, this could move the page.
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && activate(panel));
    moves.addEventListener("click", ({ target }) => {
      const move = target instanceof Element && target.closest("li");
      if (move) walkTo([...moves.children].indexOf(move) + 1);
    });
    canvas.addEventListener(
      "keydown",
      ({ key }) => key === "Enter" && goTo(replay.current === NONE ? replay.meeting : replay.current),
    );
    watchGestures(canvas, {
      tap(x, y, slack) {
        activate(panel);
        choose(panel.painter?.pick(x, y, slack) ?? NONE);
      },
      drag: pan,
      pinch(factor, x, y) {
        view.magnify(factor, x, y);
        viewChanged();
      },
    });
  }
  new ResizeObserver(refresh).observe(panels[0].canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refresh);
}

// The page always starts from the beginning. So its controls have `autocomplete="off"`, or a browser would give them their old
// values when someone comes back to it.
showHeading();
layoutMenu.append(...layouts.map(({ name }) => new Option(name)));
layoutMenu.hidden = layouts.length === 1;
useLayout(0);
listen();
