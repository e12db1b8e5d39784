// Swaps each static chart for a live one as it nears the viewport, and keeps it up to date.

import { type ChartScript, LiveChart } from "../../../../charts/live";
import { say } from "../../../../engine/locale";
import { resetBudget } from "../../../../engine/runtime";
import { loadScript, make, onClick, one, setAttributes, setText } from "../../../../templates/scripts/dom";
import { features, type Page } from "../../../../templates/scripts/page";
import { PENDING } from "../../../../templates/scripts/values";

/** Called with each figure that has been redrawn. */
export const figureWatchers: ((page: Page, figure: Figure) => void)[] = [];

let library: Promise<unknown> | undefined;

const isLoaded = (): boolean => "echarts" in globalThis;

export class Figure {
  chart?: LiveChart;
  private readonly plot: HTMLElement;
  private readonly host = make("div", "live");
  private readonly note = make("p", "cause");
  private near = false;
  private stale = true;
  /** Its values read the draws, so it waits until the inputs are still. */
  private slow = false;

  constructor(
    private readonly page: Page,
    private readonly element: HTMLElement,
    private readonly script: ChartScript,
  ) {
    this.plot = one(".plot", element) as HTMLElement;
  }

  start(): void {
    const { page, element, plot } = this;
    const nearness = new IntersectionObserver((entries) => this.drawIfNear(entries.at(-1)?.isIntersecting), { rootMargin: "200px" });
    const size = new ResizeObserver(() => plot.clientWidth && this.chart?.resize());
    nearness.observe(plot);
    size.observe(plot);
    one("figcaption", element)?.prepend(this.note);
    onClick("[data-download]", (button) => this.download(button.dataset.download ?? ""), element, page);
    addEventListener("beforeprint", () => this.drawInFull(), page);
    page.onUpdate.push(() => {
      this.stale = true;
      this.drawIfNear(this.near);
      void this.load(); // so that a print is up to date, even if the figure was never near
    });
    page.onDispose(() => {
      nearness.disconnect();
      size.disconnect();
      this.chart?.dispose();
      this.host.remove();
      this.note.remove();
      plot.classList.remove("is-live");
    });
  }

  describe(): void {
    const { chart } = this;
    if (chart && !this.page.dragging) setAttributes(this.plot, { "aria-label": chart.description });
    setText(this.note, chart?.cause ? say("figure.not_in_full", { cause: chart.cause }) : "");
  }

  private async load(): Promise<void> {
    if (isLoaded()) return;
    library ??= loadScript(document.body.dataset.echarts);
    await library.catch(() => setText(this.note, this.page.chosen.size ? say("figure.not_redrawn") : ""));
  }

  private drawIfNear(near = false): void {
    this.near = near;
    if (near && isLoaded()) this.draw();
    else if (near) void this.load().then(() => this.draw());
  }

  private draw(): void {
    const { page, plot } = this;
    if (!isLoaded() || page.signal.aborted || !this.stale || !(this.chart || plot.clientWidth)) return;
    if (this.slow && page.hurried) {
      page.deferred = true;
      return;
    }
    this.stale = false;
    this.chart ??= new LiveChart(plot.appendChild(this.host), this.script);
    resetBudget();
    this.chart.update(page.world, !!page.dragging);
    if (this.chart.cause === PENDING) {
      // Finding that out has wiped the picture, so this one frame waits for it.
      this.slow = true;
      page.hurried = false;
      this.chart.update(page.world, !!page.dragging);
      page.hurried = true;
    }
    plot.classList.add("is-live");
    this.describe();
    for (const watch of figureWatchers) watch(page, this);
  }

  private drawInFull(): void {
    this.draw();
    this.page.work(Infinity);
  }

  private async download(type: string): Promise<void> {
    await this.load();
    this.drawInFull();
    const { chart } = this;
    if (!chart) return;
    const blob = type === "csv" ? new Blob([chart.csv()], { type: "text/csv" }) : new Blob([chart.svg()], { type: "image/svg+xml" });
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${this.element.id}.${type}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

features.push((page) => {
  for (const [element, script] of page.blocks<ChartScript>("chart")) new Figure(page, element, script).start();
});
