// Turning the mouse, the wheel and fingers on a canvas into choosing, panning and zooming.

/** A pointer that moves further than this many pixels drags, and does not choose. */
const CLICK_DISTANCE = 6;
/** A finger may miss a marked state by this many pixels. */
const FINGER_SLACK = 6;

/**
 * @typedef {object} Gestures
 * @property {(x: number, y: number, slack: number) => void} tap
 * @property {(dx: number, dy: number) => void} drag
 * @property {(factor: number, x: number, y: number) => void} pinch
 */

/** @type {(canvas: HTMLCanvasElement, gestures: Gestures) => void} */
function watchGestures(canvas, { tap, drag, pinch }) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let travel = 0;
  /** @param {MouseEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pointOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    travel += Math.hypot(to.x - from.x, to.y - from.y);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) {
      const [before, after] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
      pinch(after / before, (from.x + other.x) / 2, (from.y + other.y) / 2);
    }
    // While one finger may scroll the page, a swipe must not move the picture before the browser takes it over.
    const mayScroll = event.pointerType === "touch" && !other && getComputedStyle(canvas).touchAction !== "none";
    if (travel > CLICK_DISTANCE && !mayScroll) drag((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  });
  canvas.addEventListener("pointerup", (event) => {
    const { x, y } = pointOf(event);
    if (pointers.delete(event.pointerId) && travel <= CLICK_DISTANCE) tap(x, y, event.pointerType === "touch" ? FINGER_SLACK : 0);
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Otherwise two fingers could begin to scroll the page, which would cancel both pointers.
  canvas.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), {
    passive: false,
  });
  // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const { x, y } = pointOf(event);
      pinch(2 ** clamp(-event.deltaY / 100, -0.5, 0.5), x, y);
    },
    { passive: false },
  );
}
