// Lines, areas, bars and points, in any mix. ECharts is given pixels rather than values,
// since its own scales round away very small bounds and differ from ours at the edges.

import { isDrawn, type Trace } from "../sample/data";
import { bars } from "./bars";
import { drawFrame, type Key, swatch } from "./frame";
import { lines } from "./lines";
import { type SeriesOption, spareColour } from "./look";
import { drawMarks } from "./marks";
import { nameLines, roomForNames } from "./names";
import { labelPoints, points } from "./points";
import { Scale } from "./scale";
import type { Scene } from "./scene";
import type { Point } from "./svg";

/** A trace, and how it is drawn. A gap is NaN. */
export interface Layer {
  trace: Trace;
  /** Its series in the ECharts option, for its painter to complete. */
  option: SeriesOption;
  colour: string;
  /** Where each value ends and, if it is stacked, where it starts. */
  tops: number[];
  bases?: number[];
  points: Point[];
}

/** Draws the layers of one type of series. */
export interface Painter {
  /** The sample that stands for a layer in the legend. */
  key(layer: Layer, index: number): Key[1];
  /** Whether the chart should lie on its side, and the room to leave on its right. */
  arrange?(scene: Scene): [turned: boolean, right: number];
  /** Draws, and returns a function that writes labels once everything else is drawn. */
  paint(scene: Scene, layers: Layer[]): () => void;
}

const painters: Record<string, Painter> = ALL_CHARTS ? { line: lines, scatter: points, bar: bars } : { line: lines };

function layersOf({ look, data }: Scene): Layer[] {
  const groups: string[] = [];
  const totals = new Map<string, number>();
  return data.traces.map((trace) => {
    const option = look.option.series[trace.series];
    if (ALL_CHARTS && !option.color && !groups.includes(trace.name)) groups.push(trace.name);
    const colour = option.color ?? (ALL_CHARTS ? spareColour(look, groups.indexOf(trace.name)) : "");
    const bases: number[] | undefined = ALL_CHARTS && look.stacked?.[trace.series] ? [] : undefined;
    const tops = trace.y.map((value, i) => {
      const y = value ?? NaN;
      if (!ALL_CHARTS || !bases) return y;
      // Bars below zero stack downwards, apart from those above.
      const place = `${option.type === "bar" ? y < 0 : ""}${trace.x[i]}`;
      bases[i] = totals.get(place) ?? 0;
      totals.set(place, bases[i] + (y || 0));
      return bases[i] + y;
    });
    return { trace, option: { ...option, color: colour, silent: true, progressive: 0 }, colour, bases, tops, points: [] };
  });
}

export function drawPlot(scene: Scene): void {
  const { look, data, held } = scene;
  const layers = layersOf(scene);
  const ofType = (type: string): Layer[] => layers.filter(({ option }) => option.type === type);
  const marksOn = (axis: string) => (data.marks ?? []).filter((mark) => mark.axis === axis);
  const xs = layers.flatMap(({ trace }) => trace.x).filter(isDrawn);
  const ys = layers.flatMap(({ tops, trace: { band } }) => tops.concat(band?.low ?? [], band?.high ?? [])).filter(isDrawn);
  const yEnds = ALL_CHARTS && ofType("bar")[0] ? "bars" : layers.some(({ option }) => option.areaStyle) ? "zero" : "round";
  const x = new Scale(look.x, data.x).fit(xs, marksOn("x"), ALL_CHARTS && ofType("scatter")[0] ? "padded" : "tight", held?.x);
  const y = new Scale(look.y, data.y).fit(ys, marksOn("y"), yEnds, held?.y);
  if (ALL_CHARTS && look.x.discrete) x.stops = [...new Set(xs)].sort((a, b) => a - b);
  Object.assign(scene, { x, y, layers });

  // The title of an axis is name enough for a series that is alone.
  const alone = layers.length === 1 && [data.y.label, data.x.label].includes(layers[0].trace.name);
  const named = alone ? [] : layers.filter(({ trace }) => trace.name);
  const namedLines = ofType("line").filter((layer) => named.includes(layer));
  const room = ALL_CHARTS && ofType("bar")[0] ? 0 : roomForNames(scene, namedLines);
  const keys = named
    .filter((layer) => !room || !namedLines.includes(layer))
    .map((layer): Key => [layer.trace.name, painters[layer.option.type].key(layer, ofType(layer.option.type).indexOf(layer))]);
  const banded = layers.find(({ trace }) => trace.band);
  if (banded) keys.push(["90% interval", swatch(banded.colour, 0.2)]);
  const [turned, margin = 10] = (ALL_CHARTS && ofType("bar")[0] && bars.arrange?.(scene)) || [];
  drawFrame(scene, turned ? y : x, turned ? x : y, {
    keys,
    colour: alone ? layers[0].colour : undefined,
    right: Math.max(room, margin),
  });

  const { left, top, right, bottom } = scene;
  for (const layer of layers) layer.points = layer.tops.map((value, i) => scene.pointAt(layer.trace.x[i] ?? NaN, value));
  scene.option = {
    series: layers.map(({ option }) => option),
    grid: { left, top, width: right - left, height: bottom - top, outerBoundsMode: "none" },
    xAxis: [{ ...look.option.xAxis[0], min: left, max: right }],
    yAxis: [{ ...look.option.yAxis[0], min: top, max: bottom }],
  };
  const labellers = Object.keys(painters).map((type) => ofType(type)[0] && painters[type].paint(scene, ofType(type)));
  const labelMarks = drawMarks(scene);
  if (room) nameLines(scene, namedLines);
  labelMarks();
  for (const label of labellers) label?.();
  if (ALL_CHARTS) labelPoints(scene, ofType("line"));
}
