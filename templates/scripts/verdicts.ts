// Beside each published verdict, the one that the reader's numbers give.

import { read } from "../../engine/runtime";
import { all, make, one } from "./dom";
import { onUpdate, PENDING, page, state } from "./page";

const OUTCOMES = [
  ["fails", "Does not hold"],
  ["partly", "Partly holds"],
  ["holds", "Holds"],
];

onUpdate(() => {
  for (const card of all("[data-verdict]")) {
    const yours = one(".yours", card);
    const { value, cause, text } = read(state.world, page.verdicts[+(card.dataset.verdict ?? 0)].outcome);
    if (!yours || cause === PENDING) continue;
    const [name, words] = OUTCOMES[value as number] ?? [];
    const outcome = name ? make("strong", `outcome ${name}`, words) : make("span", "cause", `${text} ${cause}`);
    if (!state.chosen.size) yours.replaceChildren();
    else if (yours.lastChild?.textContent !== outcome.textContent) yours.replaceChildren("with your numbers: ", outcome);
  }
});
