// Lays out lines, areas, bars and points, in any mix.

import { say } from "../../../engine/locale";
import { spareColour, themeColour } from "../draw/design";
import { drawFrame, type Key, swatch } from "../draw/frame";
import { drawGuides } from "../draw/guides";
import { type Ends, Scale } from "../draw/scale";
import type { Scene } from "../draw/scene";
import { Plot } from "../echarts/plot";
import type { Kind } from "../kinds/kind";
import { type Guide, isDrawn, type Trace } from "../sample/data";
import { describeAxes, describeTrace, plotRows } from "./describe";
import { labelPoints, nameCurves, roomForNames } from "./labels";
import { type Layer, type Painter, painters } from "./painter";
import { sampleBands, samplePlot } from "./sample";
import { plotTip } from "./tip";

function layersOf({ design, data }: Scene): Layer[] {
  const groups: string[] = [];
  const totals = new Map<string, number>();
  return data.traces.map((trace, index) => {
    const series = design.series[trace.series];
    const painter = painters[series.type];
    if (!series.colour && !groups.includes(trace.name)) groups.push(trace.name);
    const colour = series.colour ? themeColour(series.colour) : spareColour(design, groups.indexOf(trace.name));
    const bases: number[] | undefined = series.stacked ? [] : undefined;
    const tops = trace.y.map((value, i) => {
      const y = value ?? NaN;
      if (!bases) return y;
      const stack = `${painter.stacksBySign ? y < 0 : ""}${trace.x[i]}`;
      bases[i] = totals.get(stack) ?? 0;
      totals.set(stack, bases[i] + (y || 0));
      return bases[i] + y;
    });
    return { ...series, trace, index, painter, colour, bases, tops, points: [] };
  });
}

function fitScales(scene: Scene, layers: Layer[]): void {
  const { design, data, held } = scene;
  const guidesOn = (axis: string): Guide[] => (data.guides ?? []).filter((guide) => guide.axis === axis);
  const wanted = (axis: "x" | "y"): Ends | undefined => layers.map(({ painter }) => painter.ends?.[axis]).find(Boolean);
  const xs = layers.flatMap(({ trace }) => trace.x).filter(isDrawn);
  const ys = layers.flatMap(({ tops, trace: { band } }) => tops.concat(band?.low ?? [], band?.high ?? [])).filter(isDrawn);
  const yEnds = wanted("y") ?? (layers.some(({ filled }) => filled) ? "zero" : "round");
  scene.x = new Scale(design.x, data.x).fit(xs, guidesOn("x"), wanted("x") ?? "tight", held?.x);
  scene.y = new Scale(design.y, data.y).fit(ys, guidesOn("y"), yEnds, held?.y);
  if (design.x.discrete) scene.x.stops = [...new Set(xs)].sort((a, b) => a - b);
}

/** `nameOf` gives what a tooltip calls a trace. */
export function drawPlot(scene: Scene, nameOf = (trace: Trace): string => trace.name): void {
  const layers = layersOf(scene);
  fitScales(scene, layers);
  const { design, data, x, y } = scene;
  const used = [...new Set(layers.map(({ painter }) => painter))].sort((a, b) => a.order - b.order);
  const paintedBy = (painter: Painter): Layer[] => layers.filter((layer) => layer.painter === painter);
  const curves = layers.filter(({ painter }) => painter.joined);

  // The title of an axis is name enough for a series that is alone.
  const alone = layers.length === 1 && [data.y.label, data.x.label].includes(layers[0].trace.name);
  const named = alone ? [] : layers.filter(({ trace }) => trace.name);
  const namedCurves = curves.filter((layer) => named.includes(layer));
  const arranged = used.find(({ arrange }) => arrange)?.arrange?.(scene, layers);
  const room = arranged ? 0 : roomForNames(scene, namedCurves);
  const keys = named
    .filter((layer) => !room || !namedCurves.includes(layer))
    .map((layer): Key => [layer.trace.name, layer.painter.key(layer, paintedBy(layer.painter).indexOf(layer))]);
  const banded = layers.find(({ trace }) => trace.band);
  if (banded) keys.push([say("chart.plot.band"), swatch(banded.colour, 0.2)]);
  const [turned, margin = 10] = arranged ?? [];
  const colour = alone ? layers[0].colour : undefined;
  drawFrame(scene, turned ? y : x, turned ? x : y, { keys, colour, right: Math.max(room, margin), zeroLine: layers.length > 0 });

  const plot = new Plot(design.option, scene);
  for (const layer of layers) {
    layer.points = layer.tops.map((value, i) => scene.pointAt(layer.trace.x[i] ?? NaN, value));
    plot.add(layer.trace.series, layer.colour);
  }
  const seriesLabellers = used.flatMap((painter) => painter.paint(scene, plot, paintedBy(painter)));
  const guideLabellers = drawGuides(scene);
  if (room) nameCurves(scene, namedCurves);
  for (const label of [...guideLabellers, ...seriesLabellers]) label();
  labelPoints(scene, curves);
  scene.plot = plot;
  scene.tip = (px, py) => plotTip(scene, layers, [px, py], nameOf);
}

/** The kind of chart whose description opens with the message `summary`. */
export const plotKind = (summary: string): Kind => ({
  sample: samplePlot,
  refine: sampleBands,
  draw: drawPlot,
  describe: (design, data) => [describeAxes(summary, design, data), ...data.traces.map((trace) => describeTrace(design, data, trace))],
  rows: plotRows,
});
