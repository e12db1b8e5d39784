// Tells a sideways drag from a click, and from a finger that is scrolling the page.

/** How far each may stray before it is dragging. */
const MOUSE_SLOP = 3;
const FINGER_SLOP = 10;

export interface Drag {
  begin(): void;
  /** The pointer is at `x` in the viewport, and `moved` from where it was pressed. */
  move(x: number, moved: number): void;
  /** The browser has taken a drag that had begun, to scroll with it. */
  cancel(): void;
  /** The pointer was lifted where it was pressed. */
  tap?(x: number): void;
}

/** Calls `press` for each pointer that is put down on an element, and follows that pointer if it returns a drag. */
export function onDrag(element: HTMLElement, press: (event: PointerEvent) => Drag | undefined, until: { signal: AbortSignal }): void {
  let pressed: { drag: Drag; at: PointerEvent } | undefined;
  let state: "still" | "dragging" | "scrolling" = "still";

  function down(at: PointerEvent): void {
    const drag = at.button || !at.isPrimary ? undefined : press(at);
    pressed = drag && { drag, at };
    state = "still";
    if (drag) element.setPointerCapture(at.pointerId);
  }

  function move(event: PointerEvent): void {
    if (event.pointerId !== pressed?.at.pointerId) return;
    const { drag, at } = pressed;
    const across = event.clientX - at.clientX;
    const isMouse = at.pointerType === "mouse";
    const along = isMouse ? 0 : Math.abs(event.clientY - at.clientY);
    if (state === "still" && Math.max(Math.abs(across), along) > (isMouse ? MOUSE_SLOP : FINGER_SLOP)) {
      state = Math.abs(across) > along ? "dragging" : "scrolling";
      if (state === "dragging") drag.begin();
    }
    if (state === "dragging") drag.move(event.clientX, across);
  }

  function end(event: PointerEvent): void {
    if (event.type === "pointerup" && state === "still") pressed?.drag.tap?.(event.clientX);
    if (event.type === "pointercancel" && state === "dragging") pressed?.drag.cancel();
    pressed = undefined;
  }

  element.addEventListener("pointerdown", down, until);
  element.addEventListener("pointermove", move, until);
  element.addEventListener("pointerup", end, until);
  element.addEventListener("pointercancel", end, until);
  // WebKit would select the text that a drag passes over, whatever user-select says of its start.
  addEventListener("selectstart", (event) => pressed && event.preventDefault(), until);
  // The end of a drag isn't a click.
  element.addEventListener("click", (event) => state === "dragging" && event.stopPropagation(), until);
}
