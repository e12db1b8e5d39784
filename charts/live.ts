// Charts and tables that follow a reader's inputs.

import { causeOf, type Reading, type World } from "../engine/runtime";
import { csvOf, plotRows } from "./internal/draw/csv";
import { kindOf } from "./internal/draw/kinds";
import type { Look, Plotter } from "./internal/draw/look";
import { pathsOf, Scene } from "./internal/draw/scene";
import { box, escapeText, fill, INK, PAPER, text, wrap } from "./internal/draw/svg";
import { plotTip, tipHTML } from "./internal/draw/tip";
import { say } from "./internal/sample/axis";
import { Sampler, sampleTable } from "./internal/sample/chart";
import type { ChartSpec, Data, TableSpec } from "./internal/sample/data";

/** What Chart.Script writes. */
export interface ChartScript {
  look: Look;
  spec?: ChartSpec;
  data?: Data;
}

/** What Table.Script writes. */
export type TableScript = TableSpec;

const PLOT = 2;
const POINTER = 4;

const NOTHING: Data = { x: { label: "" }, y: { label: "" }, traces: [] };

const TOOLTIP_STYLE = `color:${INK};font:13px/1.4 var(--font-ui);z-index:1;white-space:normal;width:max-content;max-width:240px;overflow-wrap:anywhere`;

let made = 0;

export class LiveChart {
  /** Why some or all of the chart is missing. */
  cause?: string;
  /** The last update's sampler, for uncertain.ts to finish. */
  sampler?: Sampler;
  /** None of it can be drawn. */
  private blank = false;
  private data: Data;
  private held?: Scene;
  private scene?: Scene;
  private readonly id = `live-chart-${made++}`;
  private readonly plotter: Plotter;
  /** From the bottom: axes, shading, ECharts, labels, and what the pointer is on. */
  private readonly layers: HTMLElement[];
  private readonly painted: string[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly script: ChartScript,
  ) {
    this.data = script.data ?? NOTHING;
    const stack = host.appendChild(document.createElement("div"));
    stack.style.cssText = "position:relative;height:100%";
    stack.ariaHidden = "true";
    this.layers = [0, 1, 2, 3, 4].map(() => {
      const layer = stack.appendChild(document.createElement("div"));
      layer.style.cssText = "position:absolute;inset:0";
      return layer;
    });
    this.plotter = echarts.init(this.layers[PLOT].appendChild(document.createElement("div")), null, {
      renderer: "svg",
      width: 1,
      height: 1,
    });
    stack.onpointermove = stack.onpointerdown = (event) => {
      const { left, top, width } = stack.getBoundingClientRect();
      const zoom = width / stack.offsetWidth;
      this.point((event.clientX - left) / zoom, (event.clientY - top) / zoom);
    };
    // A finger leaves as soon as it lifts, and its tooltip should stay to be read.
    stack.onpointerleave = (event) => event.pointerType === "touch" || this.point(-1, -1);
  }

  get description(): string {
    const { look } = this.script;
    return this.blank ? `This chart can't be drawn: ${this.cause}.` : kindOf(look).describe(look, this.data);
  }

  /** Samples and draws. With `holdAxes`, the bounds stay as they were, as during a drag. */
  update(world: World, holdAxes: boolean): void {
    const { spec } = this.script;
    this.held = holdAxes && !this.blank ? this.scene : undefined;
    this.sampler = undefined;
    try {
      const sampler = spec && new Sampler(world, spec);
      this.sampler = sampler;
      const data = sampler && !/distribution|tornado/.test(spec.type) ? sampler.sample() : this.data;
      for (const trace of data.traces) trace.band = this.data.traces.find((old) => old.series === trace.series)?.band;
      this.show(data, sampler?.cause);
    } catch (error) {
      this.show(undefined, causeOf(error));
    }
  }

  /** Draws new data, or with none, only the cause. It is public for uncertain.ts. */
  show(data?: Data, cause?: string): void {
    this.data = data ?? this.data;
    this.blank = !data?.traces.some((trace) => (trace.z ?? trace.y).some(Number.isFinite));
    this.cause = cause ?? (this.blank ? "there is nothing to plot" : undefined);
    this.draw();
  }

  /** Lays the chart out afresh if its host has changed size. */
  resize(): void {
    if (this.host.clientWidth !== this.scene?.width || this.host.clientHeight !== this.scene?.height) this.draw(true);
  }

  /** Frees ECharts' instance, and takes the chart out of its host. */
  dispose(): void {
    this.sampler = undefined; // so that a refinement under way shows nothing
    this.plotter.dispose();
    this.layers[PLOT].parentElement?.remove();
  }

  csv(): string {
    const { look } = this.script;
    return csvOf((kindOf(look).rows ?? plotRows)(look, this.blank ? NOTHING : this.data));
  }

  /** The picture as a file of its own. */
  svg(): string {
    const { scene, host, id } = this;
    if (!scene) return "";
    const { width, height } = scene;
    const style = getComputedStyle(host);
    const background = `<desc>${escapeText(this.description)}</desc>${fill(box(-12, -12, width + 12, height + 12), PAPER)}`;
    return scene
      .picture(
        `xmlns="http://www.w3.org/2000/svg" width="${width + 24}" height="${height + 24}"`,
        id,
        pathsOf(this.plotter),
        background,
        12,
      )
      .replace(/="var\((--[\w-]+)\)"/g, (_, name) => `="${escapeText(this.resolve(style, name))}"`);
  }

  /** A theme's colour may be written with light-dark() or color-mix(), which few viewers know. */
  private resolve(style: CSSStyleDeclaration, name: string): string {
    const probe = this.layers[POINTER];
    probe.style.color = `var(${name})`;
    return name === "--font-ui" ? style.getPropertyValue(name).trim() : getComputedStyle(probe).color;
  }

  private draw(measure = !this.held): void {
    const { host, plotter, layers, scene: before } = this;
    const { look } = this.script;
    // Reading a size makes the browser lay the page out, which a drag can do without.
    const [width, height] = measure || !before ? [host.clientWidth || 680, host.clientHeight || 380] : [before.width, before.height];
    const scene = new Scene(look, this.data, width, height, this.held);
    if (this.blank) scene.over = text(["—", ...wrap(this.description, width - 40, 5)], width / 2, height / 3, 0.5, INK);
    else kindOf(look).draw(scene);
    this.scene = scene;

    if (width !== before?.width || height !== before.height) plotter.resize({ width, height });
    if (!before || scene.shape() !== before.shape()) {
      const tooltip = { ...look.option.tooltip, confine: true, transitionDuration: 0, hideDelay: 0, extraCssText: TOOLTIP_STYLE };
      plotter.setOption(scene.option ? { ...look.option, tooltip, ...scene.option } : { tooltip }, true);
    } else if (JSON.stringify(scene.option) !== JSON.stringify(before.option)) {
      // Moving the input on the x axis moves only its marker, and ECharts has nothing to do.
      plotter.setOption(scene.option as object, false);
    }
    const plotted = layers[PLOT].querySelector("svg");
    if (plotted) plotted.style.clipPath = `path("${scene.clip()}")`;
    scene.slices(this.id).forEach((content, i) => {
      this.paint(i < PLOT ? i : i + 1, content);
    });
    this.point(-1, -1);
  }

  /** Laying out text is the browser's largest cost, so a layer that is the same is left alone. */
  private paint(layer: number, content: string): void {
    if (content !== this.painted[layer])
      this.layers[layer].innerHTML = `<svg width="100%" height="100%" overflow="visible">${content}</svg>`;
    this.painted[layer] = content;
  }

  private point(x: number, y: number): void {
    const { scene, plotter } = this;
    const tip = scene?.holds([x, y]) && x >= 0 ? (scene.tip ? scene.tip(x, y) : plotTip(scene, x, y)) : undefined;
    if (!tip && !this.painted[POINTER]) return;
    this.paint(POINTER, tip ? `<g>${tip[2]}</g>` : "");
    plotter.dispatchAction(tip ? { type: "showTip", x, y, tooltip: { formatter: () => tipHTML(tip) } } : { type: "hideTip" });
  }
}

/** A table's headings and cells. If its rows can't be listed, it has one, of dashes with the cause. */
export function tableOf(world: World, script: TableScript): { labels: string[]; rows: Reading[][] } {
  return { labels: script.labels.map((label) => say(world, label)), rows: sampleTable(world, script) };
}
