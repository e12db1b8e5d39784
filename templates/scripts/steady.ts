// Keeps the page from moving under the reader's finger while numbers change length.

import { afterUpdate, numbersIn, requestUpdate, state } from "./page";

const MAX_UNBROKEN = 24;

let anchor: { element: Element; top: number } | undefined;
let held: HTMLElement[] = [];

/** During a drag a number may grow but never shrinks, so the words around it settle at once. */
function holdWidths(): void {
  const widths = held.map((value) => value.getBoundingClientRect().width);
  for (const [i, value] of held.entries()) {
    if (widths[i] > Number.parseFloat(value.style.minWidth || "0") + 0.5) value.style.minWidth = `${widths[i]}px`;
  }
}

export function holdStill(element: Element): void {
  state.dragging = true;
  anchor = { element, top: element.getBoundingClientRect().top };
  state.inView = numbersIn(document.body).filter((number) => {
    const { top, bottom } = number.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  held = state.inView.filter(
    (value) => value.matches(".value") && value.getClientRects().length === 1 && value.textContent.length <= MAX_UNBROKEN,
  );
  holdWidths();
  for (const value of held) value.classList.add("held");
}

function release(): void {
  if (!state.dragging) return;
  for (const value of held) {
    value.style.minWidth = "";
    value.classList.remove("held");
  }
  [state.dragging, anchor, held] = [false, undefined, []];
  requestUpdate(); // axes may fit their data again
}

addEventListener("pointerup", release);
addEventListener("pointercancel", release);

afterUpdate(() => {
  if (!anchor) return;
  const moved = anchor.element.getBoundingClientRect().top - anchor.top;
  holdWidths();
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
});
