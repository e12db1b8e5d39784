// Finds again where each verdict changes, once the reader has moved another input.

import { causeOf, evaluate, formatOf, formatValue, Limit, resetBudget } from "../../engine/runtime";
import { find, sentence, shading, UNKNOWN } from "../../site/internal/breakeven/breakeven";
import { all, setText } from "./dom";
import { inputs, page, settingOf, state, whenStill } from "./page";

whenStill(function* () {
  const { world } = state;
  for (const [index, { sliders, effort }] of page.verdicts.entries()) {
    const items = all(`[data-verdict="${index}"] .break-even li`);
    for (const [i, { name, label, outcome, shades }] of sliders.entries()) {
      const input = inputs.get(name);
      if (!input?.slider) continue;
      let overBudget = false;
      const stretches = yield* find(input.slider, settingOf(input), effort, (x) => {
        try {
          resetBudget();
          const found = overBudget ? NaN : +evaluate(world, outcome, x);
          return Number.isNaN(found) ? UNKNOWN : found;
        } catch (error) {
          causeOf(error);
          overBudget = error instanceof Limit; // or each further point would stall the page in turn
          return UNKNOWN;
        }
      });
      setText(
        items[i],
        sentence(label, stretches, (x) => formatValue(formatOf(world, input.expr), x)),
      );
      for (const track of shades ? all(`[data-input="${name}"] [type=range]`) : [])
        track.style.setProperty("--shading", shading(input.slider, stretches));
    }
  }
});
