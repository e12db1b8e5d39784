// Swaps each static chart for a live one as it nears the viewport, and keeps it up to date.

import { LiveChart } from "../../charts/live";
import { resetBudget } from "../../engine/runtime";
import { all, loadScript, make, onClick, one, setAttributes, setText } from "./dom";
import { onStart, onUpdate, PENDING, page, state, work } from "./page";

export interface Figure {
  element: HTMLElement;
  plot: HTMLElement;
  note: HTMLElement;
  chart?: LiveChart;
  near?: boolean;
  stale: boolean;
  /** Its values read the draws, so it waits until the inputs are still. */
  slow?: boolean;
}

/** Called with each figure that has been redrawn. */
export const figureWatchers: ((figure: Figure) => void)[] = [];

const figures: Figure[] = all("[data-chart]").map((element) => ({
  element,
  plot: one(".plot", element) as HTMLElement,
  note: make("p", "cause"),
  stale: true,
}));

let library: Promise<unknown> | undefined;
let loaded = false;

export function describe({ plot, note, chart }: Figure): void {
  if (chart && !state.dragging) setAttributes(plot, { "aria-label": chart.description });
  setText(note, chart?.cause ? `Not drawn in full: ${chart.cause}.` : "");
}

function draw(figure: Figure): void {
  const { element, plot } = figure;
  if (!loaded || !figure.stale || !(figure.chart || plot.clientWidth)) return;
  if (figure.slow && state.hurried) {
    state.deferred = true;
    return;
  }
  figure.stale = false;
  if (!figure.chart) {
    const host = plot.appendChild(make("div", "live"));
    const chart = new LiveChart(host, page.charts[+(element.dataset.chart ?? 0)]);
    figure.chart = chart;
    new ResizeObserver(() => plot.clientWidth && chart.resize()).observe(plot);
  }
  resetBudget();
  figure.chart.update(state.world, state.dragging);
  if (figure.chart.cause === PENDING) {
    // Finding that out has wiped the picture, so this one frame waits for it.
    [figure.slow, state.hurried] = [true, false];
    figure.chart.update(state.world, state.dragging);
    state.hurried = true;
  }
  plot.classList.add("is-live");
  describe(figure);
  for (const watch of figureWatchers) watch(figure);
}

const drawNear = (): void => {
  for (const figure of figures) if (figure.near) draw(figure);
};

function load(): Promise<unknown> {
  library ??= loadScript(document.body.dataset.echarts).then(() => {
    loaded = true;
  });
  return library.then(drawNear, () => {
    for (const { note } of figures)
      setText(note, state.chosen.size ? "This chart couldn’t be redrawn, and shows the author’s numbers." : "");
  });
}

async function download(figure: Figure, type: string): Promise<void> {
  await load();
  draw(figure);
  work(Infinity);
  if (!figure.chart) return;
  const blob =
    type === "csv" ? new Blob([figure.chart.csv()], { type: "text/csv" }) : new Blob([figure.chart.svg()], { type: "image/svg+xml" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${figure.element.id}.${type}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

onStart(() => {
  for (const figure of figures) {
    one("figcaption", figure.element)?.prepend(figure.note);
    onClick("[data-download]", (button) => download(figure, button.dataset.download ?? ""), figure.element);
    const watch = (entries: IntersectionObserverEntry[]): void => {
      figure.near = entries.at(-1)?.isIntersecting;
      if (figure.near) load();
    };
    new IntersectionObserver(watch, { rootMargin: "200px" }).observe(figure.plot);
  }
  addEventListener("beforeprint", () => {
    for (const figure of figures) draw(figure);
    work(Infinity);
  });
});

onUpdate(() => {
  for (const figure of figures) figure.stale = true;
  if (loaded) drawNear();
  else load();
});
