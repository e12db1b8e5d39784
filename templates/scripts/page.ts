// A live page: the reader's inputs, the world of values that follows from them, and when each part is brought up to date.
//
// A change updates the text and the visible charts in the next frame. Slower work runs as generators, a few
// milliseconds at a time, and is dropped when an input moves again.

import type { Input } from "../../engine/input";
import { builtins, type Compiled, evaluate, read, resetBudget, type Value, World, worldWith } from "../../engine/runtime";
import { numbersIn, refresh } from "./values";

/** What the essay package's script.go writes. */
export interface Model {
  compiled: Compiled;
  /** What the blocks of each directive sent, with the ids of their elements. */
  blocks: Record<string, [string, unknown][]>;
}

export type Job = Generator<void, void>;

const SLICE_MS = 6;
const STILL_MS = 120;

/** A module that adds to a page puts itself here when it is imported. Each is started with every page that is mounted. */
export const features: ((page: Page) => void)[] = [];
/** Likewise for built-ins that not every page needs. */
export const extraBuiltins: ((page: Page) => typeof builtins)[] = [];

export const startOf = (input: Input): number => input.slider?.start ?? input.start ?? 0;

export class Page {
  readonly inputs: Map<string, Input>;
  /** The inputs that the reader has set: a slider's value, or the index of an option. */
  readonly chosen = new Map<Input, number>();
  world: World;
  /** Whether the reader has used a control, rather than only followed a link. */
  touched = false;
  /** During a drag, the only numbers that each frame updates. Laying out the rest would take most of it. */
  dragging?: HTMLElement[];
  /** True within a frame's update, which slow values must not hold up. They ask for another by setting `deferred`. */
  hurried = false;
  deferred = false;
  /** Why the first value that shows a dash does. */
  cause = "";
  /** Says so if a quantile or a chance has left out some draws. */
  loss = "";

  /** These run in the frame after each change, */
  readonly onUpdate: (() => void)[] = [];
  /** then these, when the page has all its new text, */
  readonly afterUpdate: (() => void)[] = [];
  /** and these once the inputs are still. */
  readonly whenStill: (() => Job)[] = [];

  private readonly controller = new AbortController();
  /** With this, the page itself serves as the options of a listener that should end with it. */
  readonly signal = this.controller.signal;
  private jobs: Job[] = [];
  private timer = 0;
  private frame = 0;

  constructor(
    readonly root: HTMLElement,
    readonly model: Model,
  ) {
    this.inputs = new Map(model.compiled.inputs.map((input) => [input.name, input]));
    this.world = new World(model.compiled.program(Object.assign({}, builtins, ...extraBuiltins.map((extra) => extra(this)))));
  }

  models<T>(directive: string): [string, T][] {
    return (this.model.blocks[directive] ?? []) as [string, T][];
  }

  element(id: string): HTMLElement | null {
    return this.root.querySelector(`#${CSS.escape(id)}`);
  }

  /** The element and the model of each block that is here. An embedded figure is without the others. */
  *blocks<T>(directive: string): Generator<[HTMLElement, T]> {
    for (const [id, model] of this.models<T>(directive)) {
      const element = this.element(id);
      if (element) yield [element, model];
    }
  }

  settingOf(input: Input): number {
    const chosen = this.chosen.get(input);
    if (chosen !== undefined || !this.isMoved(input)) return chosen ?? startOf(input);
    const { text, value = NaN } = read(this.world, input.expr);
    return input.labels ? input.labels.indexOf(text) : +value;
  }

  /** Whether the reader has set an input that this one is computed from. */
  private isMoved({ follows }: Input): boolean {
    return !!follows && [...this.chosen.keys()].some(({ name }) => follows.includes(name));
  }

  choose(input: Input, value: number): void {
    if (value === this.settingOf(input) || Number.isNaN(value)) return;
    if (value === startOf(input) && !this.isMoved(input)) this.chosen.delete(input);
    else this.chosen.set(input, value);
    this.requestUpdate();
  }

  requestUpdate(): void {
    this.touched = true;
    this.frame ||= requestAnimationFrame(() => this.update());
    this.showBusy();
  }

  /** Shows what follows from the inputs as they stand. */
  update(): void {
    this.dropWork();
    this.openWorld();
    this.loss = "";
    this.hurried = true;
    this.show(this.dragging ?? numbersIn(this.root), this.onUpdate);
    this.hurried = false;
    this.enqueue(this.catchUp());
    for (const analyse of this.whenStill) this.enqueue(analyse());
  }

  enqueue(job: Job): void {
    this.jobs.push(job);
    this.timer ||= setTimeout(() => this.work(), STILL_MS);
    this.showBusy();
  }

  /** Works through the jobs for a while. A download or a print can't wait, and asks for all of them. */
  work(milliseconds = SLICE_MS): void {
    clearTimeout(this.timer);
    const end = performance.now() + milliseconds;
    while (this.jobs.length && performance.now() < end) {
      if (this.jobs[0].next().done) this.jobs.shift();
    }
    this.timer = this.jobs.length ? setTimeout(() => this.work()) : 0;
    this.showBusy();
  }

  onDispose(undo: () => void): void {
    this.signal.addEventListener("abort", undo);
  }

  /** Stops all work, and takes away every listener and element that the features added. */
  dispose(): void {
    this.controller.abort();
    this.dropWork();
    this.showBusy();
  }

  private dropWork(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
    this.frame = this.timer = 0;
    this.jobs = [];
  }

  private showBusy(): void {
    document.documentElement.classList.toggle("busy", !!(this.timer || this.frame));
  }

  private openWorld(): void {
    const { program } = this.world;
    const authors = new World(program);
    const values = new Map<number, Value>();
    for (const [input, value] of this.chosen) {
      values.set(input.def, input.labels ? (evaluate(authors, input.values ?? 0) as Value[])[value] : value);
    }
    this.world = worldWith(program, values);
  }

  private show(numbers: HTMLElement[], updaters: (() => void)[]): void {
    this.cause = refresh(numbers, this.world);
    for (const update of [...updaters, ...this.afterUpdate]) update();
  }

  /** Shows what the frame had no time for. */
  private *catchUp(): Job {
    const { deferred, dragging } = this;
    this.deferred = false;
    yield;
    resetBudget();
    if (deferred || dragging) this.show(numbersIn(this.root), deferred ? this.onUpdate : []);
  }
}

/** Brings to life some HTML that shows the author's numbers. It starts from the inputs in the address. */
export function mount(root: HTMLElement, model: Model): Pick<Page, "update" | "dispose"> {
  const page = new Page(root, model);
  for (const start of features) start(page);
  if (page.chosen.size) page.update();
  return page;
}
