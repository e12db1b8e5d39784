// Completes interval bands, distributions and tornadoes once the inputs are still.

import { refine, type Simulate } from "../../../../charts/uncertain";
import { isKnown, simulate } from "../../../../templates/scripts/draws";
import type { Job, Page } from "../../../../templates/scripts/page";
import { type Figure, figureWatchers } from "./chart";

function* complete(page: Page, figure: Figure): Job {
  const { world } = page;
  const draw: Simulate = (exprs, ...args) => simulate(world, exprs, ...args);
  if (figure.chart) yield* refine(figure.chart, draw, (name) => isKnown(page, name));
  figure.describe();
}

// A page's script comes with the draws for the author's numbers.
figureWatchers.push((page, figure) => (page.touched || page.chosen.size) && page.enqueue(complete(page, figure)));
