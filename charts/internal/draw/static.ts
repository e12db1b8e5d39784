// What the build runs in goja: a drawing in; two SVGs and a description out, a line each.

import { type Catalogue, useWords } from "../../../engine/locale";
import type { Data } from "../sample/data";
import { kindOf } from "./kinds";
import type { Look, Plotter, SeriesOption } from "./look";
import { pathsOf, Scene } from "./scene";
import type { Point } from "./svg";

const ID_PREFIX = "_figure_";

const MOST_PLOTTERS = 24;

/** One for each shape of line chart, since refilling a chart is quicker than making one. */
const plotters = new Map<string, Plotter>();

/** Curves share their points, so a straight one has many that it doesn't need. */
function thin(series: SeriesOption): SeriesOption {
  if (series.type !== "line" || series.step) return series;
  const points = series.data as Point[];
  let [x, y] = [NaN, NaN];
  const data = points.filter((point, i) => {
    const next = points[i + 1];
    const between = next && x < point[0] && point[0] < next[0];
    if (between && Math.abs(y + ((next[1] - y) * (point[0] - x)) / (next[0] - x) - point[1]) < 0.04) return false;
    [x, y] = [point[0], point[1]];
    return true;
  });
  return { ...series, data };
}

const hasOnlyLines = ({ option }: Scene): boolean => !!option?.series.every(({ type }) => type === "line");

function plot(scene: Scene): string {
  const { look, option } = scene;
  if (!option) return "";
  const shape = scene.shape();
  // The grid is placed in pixels, so one canvas does for both sizes.
  const plotter = plotters.get(shape) ?? echarts.init(null, null, { renderer: "svg", ssr: true, width: 680, height: 380 });
  plotter.setOption({ ...look.option, tooltip: undefined, ...option, series: option.series.map(thin) }, false);
  const paths = pathsOf(plotter);
  // Refilled bars would keep the order of the last ones, and the bytes would depend on what was drawn before.
  if (plotters.has(shape) || (hasOnlyLines(scene) && plotters.size < MOST_PLOTTERS)) plotters.set(shape, plotter);
  else plotter.dispose();
  return paths;
}

/** Moves paths from one scene's plot to another's. ECharts takes most of a chart's time, and this halves it. */
function stretch(paths: string, from: Scene, to: Scene): string {
  const [x, y] = [(to.right - to.left) / (from.right - from.left), (to.bottom - to.top) / (from.bottom - from.top)];
  const matrix = [x, 0, 0, y, to.left - from.left * x, to.top - from.top * y].map((n) => +n.toFixed(4));
  return `<g transform="matrix(${matrix.join(" ")})">${paths.split("/>").join(' vector-effect="non-scaling-stroke"/>')}</g>`;
}

function call(drawing: string): string {
  const { look, data, words }: { look: Look; data: Data; words: Catalogue } = JSON.parse(drawing);
  useWords(words);
  const kind = kindOf(look);
  const [wide, narrow] = [new Scene(look, data, 680, 380), new Scene(look, data, 350, 300)];
  kind.draw(wide);
  kind.draw(narrow);
  const paths = plot(wide);
  const picture = (scene: Scene, name: string, plotted: string): string =>
    scene.picture(`class="${name}" aria-hidden="true"`, ID_PREFIX + name, plotted);
  return [
    picture(wide, "wide", paths),
    picture(narrow, "narrow", hasOnlyLines(wide) ? stretch(paths, wide, narrow) : plot(narrow)),
    kind.describe(look, data),
  ].join("\n");
}

Object.assign(globalThis, { call });
