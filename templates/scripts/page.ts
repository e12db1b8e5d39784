// The state of a live page: the reader's inputs, and the world of values that follows from them.

import type { ChartScript, TableScript } from "../../charts/live";
import type { Input } from "../../engine/input";
import { builtins, type Compiled, evaluate, type Reading, read, resetBudget, type Value, World, worldWith } from "../../engine/runtime";
import type { Effort } from "../../site/internal/breakeven/breakeven";
import { all, setAttributes, setText } from "./dom";

export interface Verdict {
  outcome: number;
  effort: Effort;
  sliders: { name: string; label: string; outcome: number; shades?: boolean }[];
}

/** What the page's own script sets. If that failed to load, reading this ends ours, and the static page stays. */
declare const blackboardPage: { compiled: Compiled; charts: ChartScript[]; tables: TableScript[]; verdicts: Verdict[] };

export const page = blackboardPage;
export const inputs = new Map(page.compiled.inputs.map((input) => [input.name, input]));

/** The cause of a value that is too slow to compute in a frame, and will follow. */
export const PENDING = "pending";

export const state = {
  /** The inputs that differ from the author's: a slider's value, or the index of an option. */
  chosen: new Map<Input, number>(),
  world: undefined as unknown as World,
  /** Whether the reader has used a control, rather than only followed a link. */
  touched: false,
  dragging: false,
  /** During a drag, the only numbers that each frame updates. Laying out the rest would take most of it. */
  inView: [] as HTMLElement[],
  /** True within a frame's update, which slow values must not hold up. */
  hurried: false,
  deferred: false,
  /** Why the first value that shows a dash does. */
  cause: "",
  /** Says so if a quantile or a chance has left out some draws. */
  loss: "",
};

export const startOf = (input: Input): number => input.slider?.start ?? input.start ?? 0;
export const settingOf = (input: Input): number => state.chosen.get(input) ?? startOf(input);

type Job = Generator<void, void>;

const starters: (() => void)[] = [];
const updaters: (() => void)[] = [];
const finishers: (() => void)[] = [];
const analyses: (() => Job)[] = [];

/** Runs once, when every feature has loaded. */
export const onStart = (start: () => void): unknown => starters.push(start);
/** Runs in the frame after each change. */
export const onUpdate = (update: () => void): unknown => updaters.push(update);
/** Runs after those, when the page has all its new text. */
export const afterUpdate = (finish: () => void): unknown => finishers.push(finish);
/** Runs a slice at a time once the inputs are still, and is dropped when one moves. */
export const whenStill = (analyse: () => Job): unknown => analyses.push(analyse);

let jobs: Job[] = [];
let timer = 0;
let frame = 0;

const SLICE_MS = 6;
const STILL_MS = 120;

/** Works through the jobs for a while. A download or a print can't wait, and asks for all of them. */
export function work(milliseconds = SLICE_MS): void {
  clearTimeout(timer);
  for (const end = performance.now() + milliseconds; jobs.length && performance.now() < end; ) {
    if (jobs[0].next().done) jobs.shift();
  }
  timer = jobs.length ? setTimeout(work) : 0;
  document.documentElement.classList.toggle("busy", !!(timer || frame));
}

export function enqueue(job: Job): void {
  jobs.push(job);
  document.documentElement.classList.add("busy");
  timer ||= setTimeout(work, STILL_MS);
}

function openWorld(program: World["program"]): void {
  const authors = new World(program);
  const values = [...state.chosen].map(([input, value]): [number, Value] => [
    input.def,
    input.labels ? (evaluate(authors, input.values ?? 0) as Value[])[value] : value,
  ]);
  state.world = worldWith(program, new Map(values));
}

function runUpdaters(wanted = updaters): void {
  state.cause = "";
  refresh(state.dragging && state.hurried ? state.inView : numbersIn(document.body), state.world);
  for (const update of [...wanted, ...finishers]) update();
}

function* catchUp(): Job {
  const { deferred, dragging } = state;
  state.deferred = false;
  yield;
  resetBudget();
  if (deferred || dragging) runUpdaters(deferred ? updaters : []);
}

function update(): void {
  clearTimeout(timer);
  [frame, timer, jobs] = [0, 0, []];
  openWorld(state.world.program);
  [state.hurried, state.loss] = [true, ""];
  runUpdaters();
  state.hurried = false;
  for (const analyse of [catchUp, ...analyses]) enqueue(analyse());
}

export function requestUpdate(): void {
  state.touched = true;
  frame ||= requestAnimationFrame(update);
  document.documentElement.classList.add("busy");
}

export function choose(input: Input, value: number): void {
  if (value === settingOf(input)) return;
  if (value === startOf(input)) state.chosen.delete(input);
  else state.chosen.set(input, value);
  requestUpdate();
}

export function show(element: Element, { text, cause }: Reading): void {
  element.classList.toggle("pending", cause === PENDING);
  if (cause === PENDING) return;
  setText(element, text);
  setAttributes(element, { "data-cause": cause, title: cause });
}

/** The twin of linkAddresses in the essay package. */
function showSource(element: Element, { text }: Reading): void {
  const parts = text.split(/(https?:\/\/[^\s<>"()]*[^\s<>"().,;:])/);
  const link = (href: string): Node =>
    Object.assign(document.createElement("a"), { href, textContent: /\/\/(?:www\.)?([^/?#]*(?:\/[^/?#]+){0,2})/.exec(href)?.[1] });
  const nodes = parts.map((part, i) => (i % 2 ? link(part) : part));
  if (element.getAttribute("data-text") !== text) element.replaceChildren(...nodes);
  setAttributes(element, { "data-text": text });
}

/** The page's numbers leave out the pop-up's, whose lines may each be in a world of their own. */
export const numbersIn = (root: HTMLElement): HTMLElement[] =>
  all(`:is([data-v],[data-source])${root === document.body ? ":not(.popup *)" : ""}`, root);

export function refresh(numbers: HTMLElement[], world: World): void {
  const readings = new Map<string, Reading>();
  for (const element of numbers) {
    const { v, source = "" } = element.dataset;
    const reading = readings.get(v ?? source) ?? read(world, +(v ?? source));
    readings.set(v ?? source, reading);
    (v ? show : showSource)(element, reading);
    // A term in a branch that isn't taken may have no value, and that is no failure.
    if (reading.cause && reading.cause !== PENDING && element.matches(".value,.answer,.wording,.val")) state.cause ||= reading.cause;
  }
}

queueMicrotask(() => {
  state.world = new World(page.compiled.program(builtins));
  for (const start of starters) start();
  if (state.chosen.size) update();
});
