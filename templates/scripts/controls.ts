// Sliders, boxes and choices, and the numbers in a sentence that can be dragged.

import { allows, entryText, type Input, nudged, parseAmount, type Slider, shareOf, snap, valueAt } from "../../engine/input";
import { say } from "../../engine/locale";
import { formatOf, formatValue, rungFor } from "../../engine/runtime";
import { all, enable, hasModifier, one, setAttributes } from "./dom";
import { features, type Page } from "./page";
import { startSharing } from "./share";
import { startSteadying } from "./steady";

/** How far a number in a sentence is dragged to cross its whole range. */
const DRAG_PIXELS = 400;
/** In hundredths of the track. */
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

/** Calls back at the start, and whenever the input has moved. */
function follow(page: Page, input: Input, showValue: (value: number) => void): void {
  let shown = page.settingOf(input);
  showValue(shown);
  page.onUpdate.push(() => {
    if (shown === page.settingOf(input)) return;
    shown = page.settingOf(input);
    showValue(shown);
  });
}

/** The ways to move one slider. */
class Handles {
  constructor(
    private readonly page: Page,
    private readonly input: Input,
    private readonly slider: Slider,
  ) {}

  track(track: HTMLInputElement, holdStill: (element: Element) => void): void {
    const { page, input, slider } = this;
    track.addEventListener("input", () => page.choose(input, valueAt(slider, +track.value / +track.max, this.unitAt)), page);
    track.addEventListener("pointerdown", () => holdStill(track), page);
    this.takeKeys(track);
    follow(page, input, (value) => {
      track.value = `${shareOf(slider, value) * +track.max}`;
      setAttributes(track, { "aria-valuetext": this.text(value) });
    });
  }

  box(box: HTMLInputElement, announce: (text: string) => void): void {
    const { page, input, slider } = this;
    const showValue = (value: number): void => {
      box.value = entryText(input, value);
      setAttributes(box, { "aria-invalid": undefined });
    };
    const readValue = (): void => {
      const typed = parseAmount(input, box.value, input.unit ?? 1);
      const range = { low: this.text(slider.min), high: this.text(slider.max) };
      if (Number.isNaN(typed)) {
        setAttributes(box, { "aria-invalid": true });
        announce(say("control.type_a_number", range));
        return;
      }
      if (typed < slider.min || typed > slider.max) announce(say("control.runs", range));
      page.choose(input, allows(slider, typed) ? typed : snap(slider, typed));
      showValue(page.settingOf(input));
    };
    box.addEventListener("change", readValue, page);
    follow(page, input, showValue);
    page.onUpdate.push(() => box.ariaInvalid && showValue(page.settingOf(input)));
  }

  inSentence(number: HTMLElement, holdStill: (element: Element) => void): void {
    const { page, input, slider } = this;
    const label = one(`[data-input="${input.name}"] label`, page.root)?.firstChild?.textContent?.trim() ?? input.name;
    setAttributes(number, { role: "slider", tabindex: 0, "aria-label": label, "aria-valuemin": slider.min, "aria-valuemax": slider.max });
    this.takeKeys(number);
    follow(page, input, (value) => setAttributes(number, { "aria-valuenow": value, "aria-valuetext": this.text(value) }));
    let drag: { x: number; share: number; moved?: boolean } | undefined;
    const press = (event: PointerEvent): void => {
      if (event.button) return;
      drag = { x: event.clientX, share: shareOf(slider, page.settingOf(input)) };
      number.setPointerCapture(event.pointerId);
      holdStill(number);
    };
    const move = (event: PointerEvent): void => {
      if (!drag || !number.hasPointerCapture(event.pointerId)) return;
      drag.moved ||= Math.abs(event.clientX - drag.x) > 3;
      if (drag.moved) page.choose(input, valueAt(slider, drag.share + (event.clientX - drag.x) / DRAG_PIXELS, this.unitAt));
    };
    number.addEventListener("pointerdown", press, page);
    number.addEventListener("pointermove", move, page);
    // The end of a drag isn't a request for the pop-up.
    number.addEventListener("click", (event) => drag?.moved && event.stopPropagation(), page);
  }

  /** A drag lands on numbers that are round in the unit that the page shows them in. */
  private readonly unitAt = (value: number): number => {
    const format = formatOf(this.page.world, this.input.expr);
    return format.rungs?.[rungFor(format, Math.abs(value))].size ?? 1;
  };

  private text(value: number): string {
    return formatValue(formatOf(this.page.world, this.input.expr), value);
  }

  private takeKeys(element: HTMLElement): void {
    const { page, input, slider } = this;
    const nudge = (event: KeyboardEvent): void => {
      if (!KEYS[event.key] || hasModifier(event)) return;
      event.preventDefault();
      page.choose(input, nudged(slider, page.settingOf(input), KEYS[event.key] * (event.shiftKey ? 10 : 1), this.unitAt));
    };
    element.addEventListener("keydown", nudge, page);
  }
}

features.push((page) => {
  const announce = startSharing(page);
  const holdStill = startSteadying(page);
  for (const control of all("[data-input]", page.root)) {
    const input = page.inputs.get(control.dataset.input ?? "") as Input;
    const fields = all<HTMLInputElement>("input,select", control);
    const [first, box] = fields;
    for (const field of fields) enable(field, page);
    if (input.slider) {
      const handles = new Handles(page, input, input.slider);
      handles.track(first, holdStill);
      handles.box(box, announce);
    } else if (first instanceof HTMLSelectElement) {
      first.addEventListener("change", () => page.choose(input, first.selectedIndex), page);
      follow(page, input, (index) => Object.assign(first, { selectedIndex: index }));
    }
  }
  for (const number of all(".value[data-q]", page.root)) {
    const input = page.inputs.get(number.dataset.q ?? "");
    if (input?.slider && !number.closest("a,summary")) new Handles(page, input, input.slider).inSentence(number, holdStill);
  }
});
