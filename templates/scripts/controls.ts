// Sliders, boxes and choices, and the numbers in a sentence that can be dragged.

import { allows, entryText, type Input, nudged, parseAmount, type Slider, shareOf, snap, valueAt } from "../../engine/input";
import { formatOf, formatValue } from "../../engine/runtime";
import { all, hasModifier, one, setAttributes } from "./dom";
import { choose, inputs, onStart, onUpdate, settingOf, state } from "./page";
import { announce } from "./share";
import { holdStill } from "./steady";

/** How far a number in a sentence is dragged to cross its whole range. */
const DRAG_PIXELS = 400;
const KEYS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
  End: 200,
  Home: -200,
};

const textOf = (input: Input, value: number): string => formatValue(formatOf(state.world, input.expr), value);

/** Calls back at the start, and whenever the input has moved. */
function follow(input: Input, showValue: (value: number) => void): void {
  let shown = settingOf(input);
  showValue(shown);
  onUpdate(() => {
    if (shown === settingOf(input)) return;
    shown = settingOf(input);
    showValue(shown);
  });
}

function takeKeys(element: HTMLElement, input: Input, slider: Slider): void {
  element.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || hasModifier(event)) return;
    event.preventDefault();
    choose(input, nudged(slider, settingOf(input), KEYS[event.key] * (event.shiftKey ? 10 : 1), input.unit));
  });
}

function startTrack(track: HTMLInputElement, input: Input, slider: Slider): void {
  track.addEventListener("input", () => choose(input, valueAt(slider, +track.value / +track.max, input.unit)));
  track.addEventListener("pointerdown", () => holdStill(track));
  takeKeys(track, input, slider);
  follow(input, (value) => {
    track.value = `${shareOf(slider, value) * +track.max}`;
    setAttributes(track, { "aria-valuetext": textOf(input, value) });
  });
}

function startBox(box: HTMLInputElement, input: Input, slider: Slider): void {
  const showValue = (value: number): void => {
    box.value = entryText(input, value);
    setAttributes(box, { "aria-invalid": undefined });
  };
  box.addEventListener("change", () => {
    const typed = parseAmount(input, box.value, input.unit ?? 1);
    const range = `from ${textOf(input, slider.min)} to ${textOf(input, slider.max)}`;
    if (Number.isNaN(typed)) {
      setAttributes(box, { "aria-invalid": true });
      announce(`Type a number ${range}.`);
      return;
    }
    if (typed < slider.min || typed > slider.max) announce(`This input runs ${range}.`);
    choose(input, allows(slider, typed) ? typed : snap(slider, typed));
    showValue(settingOf(input));
  });
  follow(input, showValue);
  onUpdate(() => box.ariaInvalid && showValue(settingOf(input)));
}

function startInSentence(number: HTMLElement, input: Input, slider: Slider): void {
  const label = one(`[data-input="${input.name}"] label`)?.firstChild?.textContent?.trim() ?? input.name;
  setAttributes(number, { role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": slider.min, "aria-valuemax": slider.max });
  takeKeys(number, input, slider);
  follow(input, (value) => setAttributes(number, { "aria-valuenow": value, "aria-valuetext": textOf(input, value) }));
  let drag: { x: number; share: number; moved?: boolean } | undefined;
  number.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    drag = { x: event.clientX, share: shareOf(slider, settingOf(input)) };
    number.setPointerCapture(event.pointerId);
    holdStill(number);
  });
  number.addEventListener("pointermove", (event) => {
    if (!drag || !number.hasPointerCapture(event.pointerId)) return;
    drag.moved ||= Math.abs(event.clientX - drag.x) > 3;
    if (drag.moved) choose(input, valueAt(slider, drag.share + (event.clientX - drag.x) / DRAG_PIXELS, input.unit));
  });
  // The end of a drag isn't a request for the pop-up.
  number.addEventListener("click", (event) => drag?.moved && event.stopPropagation());
}

onStart(() => {
  for (const control of all("[data-input]")) {
    const input = inputs.get(control.dataset.input ?? "") as Input;
    const [first, box] = all<HTMLInputElement>("input,select", control);
    first.disabled = false;
    if (input.slider) {
      box.disabled = false;
      startTrack(first, input, input.slider);
      startBox(box, input, input.slider);
    } else if (first instanceof HTMLSelectElement) {
      first.addEventListener("change", () => choose(input, first.selectedIndex));
      follow(input, (index) => Object.assign(first, { selectedIndex: index }));
    }
  }
  for (const number of all(".value[data-q]")) {
    const input = inputs.get(number.dataset.q ?? "");
    if (input?.slider && !number.closest("a,summary")) startInSentence(number, input, input.slider);
  }
});
