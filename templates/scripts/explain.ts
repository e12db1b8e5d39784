// The pop-up that shows where a number comes from, one line of working at a time.

import { causeOf, resetBudget, type World } from "../../engine/runtime";
import { all, closest, make, makeScrollable, one, setAttributes } from "./dom";
import "./highlight";
import { numbersIn, onStart, onUpdate, page, refresh, state } from "./page";

/** A line in the pop-up, and the term of the line above that opened it. */
interface Level {
  line: HTMLElement;
  term: HTMLElement;
}

const popup = make("div", "popup slate");
const closer = make("button", "close", "×");
const hint = make("p", "hint", "Choose a term to see where it comes from.");
const levels: Level[] = [];
let returning = false;

/** Called with each line that is shown, and its world. */
export const lineWatchers: ((line: HTMLElement, world: World) => void)[] = [];

const nameOf = (term: HTMLElement): string | undefined => term.dataset.q ?? closest(term, "[data-def]")?.dataset.def;

function findLine(name = ""): HTMLElement | null {
  const selector = `[data-def="${name}"]`;
  return one(`.board ${selector}`) ?? one(selector, one<HTMLTemplateElement>("template.working")?.content ?? popup);
}

/** Fills in each line. A term such as cost(B = 1) opens a what-if, in which all the lines below it are. */
function refreshLevels(): void {
  let world = state.world;
  resetBudget();
  for (const { line, term } of levels) {
    try {
      if (term.dataset.w) world = world.program.exprs[+term.dataset.w][2]?.(world) ?? world;
    } catch (error) {
      causeOf(error); // the term above already shows it
    }
    refresh(numbersIn(line), world);
    const setter = world.pinning(page.compiled.names[line.dataset.def ?? ""]);
    setAttributes(line, { "data-set": setter && (setter === state.world ? "set by you" : "set by the what-if above") });
    for (const watch of lineWatchers) watch(line, world);
  }
}

/** A screen reader takes an equation whole, so each term in one has a stand-in before it that takes the focus. */
const standIns = new WeakMap<Element, HTMLElement>();
const stoodFor = new WeakMap<EventTarget, HTMLElement>();

function makeButton(term: HTMLElement): void {
  const equation = term.closest("math");
  setAttributes(term, { role: "button", tabindex: equation ? undefined : 0, "aria-expanded": false });
  if (!equation) return;
  const standIn = make("span", "unseen");
  const name = term.dataset.q?.replace(/^\d+$/, "this number");
  setAttributes(standIn, { role: "button", tabindex: 0, "aria-label": `Where ${name} comes from` });
  standIn.onfocus = standIn.onblur = ({ type }) => {
    term.style.outline = type === "focus" ? "2px solid" : "";
  };
  equation.before(standIn);
  standIns.set(term, standIn);
  stoodFor.set(standIn, term);
}

function truncate(depth: number): void {
  for (const { line, term } of levels.splice(depth)) {
    line.remove();
    if (term.matches("[role=button]")) setAttributes(term, { "aria-expanded": false });
  }
}

function open(term: HTMLElement): void {
  const line = findLine(nameOf(term))?.cloneNode(true);
  if (!(line instanceof HTMLElement)) return;
  truncate(levels.findIndex((level) => level.line.contains(term)) + 1);
  one(".control", line)?.remove();
  for (const copied of all(".lit,.answer", line)) {
    copied.classList.remove("lit");
    setAttributes(copied, { role: undefined, tabindex: undefined, "aria-expanded": undefined });
  }
  if (term.matches("[role=button]")) setAttributes(term, { "aria-expanded": true });
  levels.push({ line, term });
  hint.before(line);
  popup.hidden = false;
  refreshLevels();
  // The last step has the numbers. It may be written twice, for a wide screen and a narrow one.
  const last = all(".steps > math", line).filter((step) => step.checkVisibility());
  for (const inner of last.slice(-1).flatMap((step) => all("[data-q]", step))) {
    if (!inner.parentElement?.closest("[data-q]")) makeButton(inner);
  }
  hint.hidden = !one("[role=button]", line);
  makeScrollable(line);
  if (levels.length > 1) line.scrollIntoView({ block: "nearest" });
  else place(term);
}

function place(term: HTMLElement): void {
  const { left, top, bottom } = term.getBoundingClientRect();
  const height = popup.offsetHeight;
  const above = bottom + height + 16 > innerHeight && top > height + 16;
  popup.style.left = `${Math.max(8, Math.min(left - 48, document.body.clientWidth - popup.offsetWidth - 8))}px`;
  popup.style.top = `${scrollY + (above ? top - height - 8 : bottom + 8)}px`;
}

function close(): void {
  const origin = levels[0]?.term;
  returning = true;
  if (origin && popup.contains(document.activeElement)) (standIns.get(origin) ?? origin).focus();
  returning = false;
  truncate(0);
  popup.hidden = true;
}

const termAt = (target: EventTarget | null): HTMLElement | null =>
  closest(target, "a,summary,label")
    ? null
    : (stoodFor.get(target ?? popup) ?? closest(target, "[data-w]") ?? closest(target, "[data-q],.answer[role]"));

function onKey(event: KeyboardEvent): void {
  const term = termAt(event.target);
  const stops = all("a[href],button,[tabindex='0']", popup).filter((stop) => stop.checkVisibility());
  if (event.key === "Escape") close();
  else if (term && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    open(term);
    if (levels.length === 1) popup.focus();
  } else if (event.key === "Tab" && (event.shiftKey ? [popup, stops[0]] : stops.slice(-1)).includes(event.target as HTMLElement)) {
    close(); // and the browser tabs on from the number that opened it
  }
}

onStart(() => {
  setAttributes(popup, { role: "dialog", "aria-label": "Where this number comes from", tabindex: -1, hidden: "" });
  setAttributes(closer, { type: "button", "aria-label": "Close" });
  popup.append(hint, closer);
  document.body.append(popup);
  for (const number of all(".value[data-q]:not([role]),.val[data-q],.line:not(.given) .answer")) {
    if (!number.closest("a,summary")) makeButton(number);
  }
  addEventListener("click", ({ target }) => {
    const term = termAt(target);
    if (term) open(term);
    else if (target === closer || !closest(target, ".popup")) close();
  });
  addEventListener("focusin", ({ target }) => {
    if (returning || closest(target, ".popup")) return;
    const term = termAt(closest(target, "[role=button]:focus-visible"));
    if (term) open(term);
    else close();
  });
  addEventListener("keydown", onKey);
});

onUpdate(refreshLevels);
