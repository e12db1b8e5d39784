// Completes interval bands, distributions and tornadoes once the inputs are still.

import { refine } from "../../charts/uncertain";
import { describe, type Figure, figureWatchers } from "./charts";
import { enqueue, state } from "./page";
import { isKnown, simulate } from "./uncertain";

function* complete(figure: Figure): Generator<void, void> {
  const { world } = state;
  if (figure.chart) yield* refine(figure.chart, (exprs, ...args) => simulate(world, exprs, ...args), isKnown);
  describe(figure);
}

// A page's script comes with the draws for the author's numbers.
figureWatchers.push((figure) => (state.touched || state.chosen.size) && enqueue(complete(figure)));
