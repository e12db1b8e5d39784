// Keeps the 90% intervals up to date, on boards and in pop-ups. The wording has its twin in the essay package.

import { say } from "../../engine/locale";
import { movedRange } from "../../engine/range";
import { DASH, formatEnds, formatOf, quantile, type World } from "../../engine/runtime";
import { all, one, setText } from "./dom";
import { type Draws, isKnown, lostNote, simulate } from "./draws";
import { lineWatchers } from "./explain";
import { features, type Job } from "./page";

function intervalText(world: World, expr: number, draws: Draws): string {
  if (!draws.sorted.length) return say("draws.none_computed");
  const [low, high] = formatEnds(formatOf(world, expr), quantile(draws.sorted, 0.05), quantile(draws.sorted, 0.95));
  return (low === high ? low : say("range.from_to", { low, high })) + lostNote(draws);
}

/** The text of a stated range that follows other inputs. */
function movedText({ dataset }: HTMLElement, world: World): string | undefined {
  if (!dataset.ends) return undefined;
  const [low, high] = movedRange(world, dataset.ends.split(" ").map(Number))?.texts ?? [DASH, DASH];
  return low === high ? low : say("range.from_to", { low, high });
}

function* findIntervals(elements: HTMLElement[], world: World): Job {
  const exprs = elements.map((element) => +(element.dataset.interval ?? 0));
  for (const [i, draws] of (yield* simulate(world, exprs)).entries()) {
    setText(elements[i], intervalText(world, exprs[i], draws));
    elements[i].classList.remove("pending");
  }
}

features.push((page) => {
  const onBoards = all(".board [data-interval]", page.root);
  const stated = new Map(all("[data-range]", page.root).map((range) => [range, range.textContent]));
  page.onUpdate.push(() => {
    for (const interval of onBoards) interval.classList.add("pending");
    for (const [range, text] of stated) {
      setText(range, isKnown(page, range.dataset.range ?? "") ? say("interval.known") : (movedText(range, page.world) ?? text));
    }
  });
  page.whenStill.push(() => findIntervals(onBoards, page.world));
  page.onDispose(() => {
    for (const [range, text] of stated) setText(range, text);
  });
});

lineWatchers.push((page, line, world) => {
  for (const range of all("[data-range]", line)) {
    const text = isKnown(page, range.dataset.range ?? "") ? say("interval.known") : movedText(range, world);
    if (text) setText(range, text);
  }
  if (!page.chosen.size && world === page.world && !one(".busy")) return;
  const elements = all("[data-interval]", line);
  for (const interval of elements) setText(interval, "…");
  page.enqueue(findIntervals(elements, world));
});
