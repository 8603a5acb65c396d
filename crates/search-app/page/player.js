// The moment that is shown, and the controls that move it.

/** Expansions a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000];
/** Until a speed is chosen, it is one at which the next search to end takes up to this many seconds in all. */
const PLAYING_TIME = 12;

class Player {
  /** @param {Replay[]} replays @param {() => void} onMove */
  constructor(replays, onMove) {
    this.onMove = onMove;
    this.ends = replays.map(({ span }) => span).sort((a, b) => a - b);
    this.last = Math.max(...this.ends);
    this.position = 0;
    /** The frame that it has asked for, while it plays. @type {number | null} */
    this.frame = null;
    this.isSpeedChosen = false;
    this.slider = find("#slider", HTMLInputElement);
    this.menu = find("#speed", HTMLSelectElement);

    this.slider.max = String(this.last);
    this.slider.addEventListener("input", () => this.jump(Number(this.slider.value)));
    // The fastest comes first, so that ↑ means faster inside the menu as it does elsewhere.
    this.menu.append(...SPEEDS.toReversed().map((rate) => new Option(`${figure(rate)} a second`, String(rate))));
    this.menu.addEventListener("change", () => (this.isSpeedChosen = true));
    this.suitSpeed();

    const cut = replays.filter(({ isCut }) => isCut);
    const titles = cut.map((replay) => `${replay.search.title} is ${cutText(replay)}`);
    for (const [at, replay] of cut.entries()) {
      const hatching = Object.assign(document.createElement("span"), { className: "cut", title: titles[at] });
      hatching.style.width = `calc(1rem + ${1 - replay.trace.length / this.last} * (100% - 2rem))`;
      this.slider.before(hatching);
    }
    find("#track", HTMLElement).classList.toggle("is-cut", cut.length > 0);
    const list = titles.join("; ");
    setText("#cuts", list && `The slider skips what is not recorded, at its hatched end: ${list}.`);
  }

  get speed() {
    return Number(this.menu.value);
  }

  get isPlaying() {
    return this.frame !== null;
  }

  /** Beside a long search, a short one would be over at once. So the speed suits the next to end. */
  suitSpeed() {
    const next = this.ends.find((end) => end > this.position) ?? this.last;
    const speed = String(SPEEDS.find((rate) => rate * PLAYING_TIME >= next) ?? SPEEDS.at(-1));
    if (!this.isSpeedChosen && this.menu.value !== speed) this.menu.value = speed;
  }

  /** @param {number} change */
  shiftSpeed(change) {
    this.isSpeedChosen = true;
    this.menu.selectedIndex = clamp(this.menu.selectedIndex - change, 0, SPEEDS.length - 1);
  }

  /** @param {number} wanted */
  seek(wanted) {
    this.position = clamp(wanted, 0, this.last);
    this.slider.value = String(this.position);
    this.suitSpeed();
    this.onMove();
  }

  /** @param {number} wanted */
  jump(wanted) {
    this.pause();
    this.seek(wanted);
  }

  pause() {
    if (this.frame !== null) cancelAnimationFrame(this.frame);
    this.frame = null;
    setText("#play", "Play");
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    if (this.position === this.last) this.seek(0);
    setText("#play", "Pause");
    this.playOn(performance.now(), 1);
  }

  /** Asks for the next frame, with so many expansions due at `time`. @type {(time: number, owed: number) => void} */
  playOn(time, owed) {
    this.frame = requestAnimationFrame((now) => {
      const due = owed + (clamp(now - time, 0, 250) / 1000) * this.speed;
      this.playOn(now, due % 1);
      if (due >= 1) this.seek(this.position + Math.floor(due));
      if (this.position === this.last) this.pause();
    });
  }
}
