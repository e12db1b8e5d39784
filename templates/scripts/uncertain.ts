// Runs the draws again with the reader's inputs taken as known. The wording has its twins in the essay package.

import {
  builtins,
  causeOf,
  evaluate,
  formatOf,
  formatValue,
  Limit,
  quantile,
  resetBudget,
  type Value,
  type World,
} from "../../engine/runtime";
import { DRAW_COUNT, draws, drawWorlds, Sample } from "../../engine/uncertain";
import { span } from "../../site/internal/breakeven/breakeven";
import { all, one, setText } from "./dom";
import { lineWatchers } from "./explain";
import { enqueue, inputs, onUpdate, PENDING, page, state, whenStill } from "./page";

const DRAWS_PER_STEP = 20;

export interface Draws {
  sorted: Float64Array;
  lost: number;
}

function noteLoss({ lost, cause }: Sample): void {
  state.loss ||= `A quantile or chance leaves out ${lost} of the draws: ${cause}.`;
}

builtins.draws = (world: World, cost: number, body: (world: World) => Value): Value => {
  if (!state.hurried) return draws(world, cost, body, noteLoss);
  state.deferred = true;
  throw new Limit(PENDING);
};

export function isKnown(name: string): boolean {
  const input = inputs.get(name);
  return !!input && state.chosen.has(input);
}

export function* simulate(world: World, exprs: number[], ...args: Value[]): Generator<void, Draws[]> {
  const open = drawWorlds(world);
  const samples = exprs.map(() => new Sample());
  try {
    for (let i = 0; i < DRAW_COUNT && exprs.length; i++) {
      if (i % DRAWS_PER_STEP === 0) {
        yield;
        resetBudget();
      }
      const drawn = open(i);
      for (let j = 0; j < exprs.length; j++) samples[j].add(() => evaluate(drawn, exprs[j], ...args));
    }
  } catch (error) {
    causeOf(error);
    for (const sample of samples) sample.values = [];
  }
  const results: Draws[] = [];
  for (const { values, lost } of samples) {
    results.push({ sorted: Float64Array.from(values).sort(), lost });
    yield;
  }
  return results;
}

const lostNote = ({ lost }: Draws): string => (lost ? ` (leaving out ${lost} that can’t be computed)` : "");

function* intervals(elements: HTMLElement[], world: World): Generator<void, void> {
  const exprs = elements.map((element) => +(element.dataset.interval ?? 0));
  for (const [i, drawn] of (yield* simulate(world, exprs)).entries()) {
    const [low, high] = [0.05, 0.95].map(
      (share) => drawn.sorted.length && formatValue(formatOf(world, exprs[i]), quantile(drawn.sorted, share)),
    );
    setText(elements[i], low && high ? (low === high ? low : span(low, "to", high)) + lostNote(drawn) : "no draw can be computed");
    elements[i].classList.remove("pending");
  }
}

function share({ sorted }: Draws, outcome: number): string {
  const percent = (100 * sorted.filter((drawn) => drawn === outcome).length) / sorted.length;
  if (!percent || percent === 100) return percent ? "all" : "none";
  return percent < 1 ? "under 1%" : percent > 99 ? "over 99%" : `${Math.round(percent)}%`;
}

function* chances(): Generator<void, void> {
  for (const card of all("[data-verdict]:has(.chance)")) {
    const [drawn] = yield* simulate(state.world, [page.verdicts[+(card.dataset.verdict ?? 0)].outcome]);
    for (const part of all("[data-share]", card)) setText(part, share(drawn, +(part.dataset.share ?? 0)));
    const known = [...inputs.keys()].some((name) => isKnown(name) && one(`[data-range="${name}"]`));
    setText(one("[data-lost]", card), lostNote(drawn) + (known ? ", with the inputs that you set taken as known" : ""));
  }
}

const onBoards = all(".board [data-interval]");
const stated = new Map(all("[data-range]").map((range) => [range, range.textContent]));

onUpdate(() => {
  for (const interval of onBoards) interval.classList.add("pending");
  for (const [range, text] of stated) setText(range, isKnown(range.dataset.range ?? "") ? "your value, taken as known" : text);
});

whenStill(() => intervals(onBoards, state.world));
whenStill(chances);

lineWatchers.push((line, world) => {
  if (!state.chosen.size && world === state.world && !one(".busy")) return;
  const elements = all("[data-interval]", line);
  for (const interval of elements) setText(interval, "…");
  enqueue(intervals(elements, world));
});
