// Pointing at a quantity lights it wherever it appears: in prose, on boards, on controls and in charts.

import { all, closest, setAttributes } from "./dom";

let lit: string | undefined;

/** A chart lists what it plots as name:colour pairs. */
const plotsOf = (chart: HTMLElement | null): string[][] => (chart?.dataset.plots ?? "").split(" ").map((pair) => pair.split(":"));

function nameAt(target: EventTarget | null): string | undefined {
  const drawn = closest(target, '[stroke^="var(--q"],[fill^="var(--q"]');
  const paint = `${drawn?.getAttribute("stroke")}${drawn?.getAttribute("fill")}`;
  return (
    closest(target, "[data-q]")?.dataset.q ??
    closest(target, "[data-input]")?.dataset.input ??
    closest(closest(target, ".answer"), "[data-def]")?.dataset.def ??
    plotsOf(closest(drawn, ".chart")).find(([, colour]) => paint.includes(`--q${colour}`))?.[0]
  );
}

function light({ target }: Event): void {
  const name = nameAt(target);
  if (name === lit) return;
  lit = name;
  for (const element of all(".lit")) element.classList.remove("lit");
  for (const element of name ? all(`[data-q="${name}"],[data-def="${name}"] .answer`) : []) element.classList.add("lit");
  for (const chart of all(".chart")) setAttributes(chart, { "data-lit": plotsOf(chart).find(([plotted]) => plotted === name)?.[1] });
}

addEventListener("pointerover", light);
addEventListener("focusin", light);
