// Lines, areas, bars and points, in any mix. ECharts is given pixels rather than values,
// since its own scales round away very small bounds and differ from ours at the edges.

import { formatValue } from "../../../engine/runtime";
import { isDrawn, type Trace } from "../sample/data";
import { drawFrame } from "./frame";
import { type SeriesOption, spareColour } from "./look";
import { drawMarks } from "./marks";
import { keyFor, nameLines, roomForNames, SYMBOLS } from "./names";
import { Scale } from "./scale";
import { around, type Scene, SOLID, type Spot } from "./scene";
import { dot, fill, fits, INK, type Point, round, segment, stroke, textWidth, through, wrap } from "./svg";
import { unitOf } from "./ticks";

const MOST_LABELS = 100;
const MOST_DOTS = 33;

/** A trace, and how it is drawn. A gap is NaN. */
export interface Layer {
  trace: Trace;
  option: SeriesOption;
  colour: string;
  symbol: number;
  /** Where each value starts and ends once it is stacked. */
  bases: number[];
  tops: number[];
  points: Point[];
  /** The bases in pixels, if it is stacked. */
  floor?: Point[];
}

function layersOf({ look, data }: Scene): Layer[] {
  const groups: string[] = [];
  const totals = new Map<string, number>();
  let scatters = 0;
  return data.traces.map((trace) => {
    const option = look.option.series[trace.series];
    if (!option.color && !groups.includes(trace.name)) groups.push(trace.name);
    const bases: number[] = [];
    const tops = trace.y.map((value, i) => {
      const y = value ?? NaN;
      if (!look.stack || option.type === "scatter" || (look.type !== "line" && option.type === "line" && !option.areaStyle)) return y;
      const place = `${option.type === "bar" && y < 0} ${option.type} ${trace.x[i]}`;
      bases[i] = totals.get(place) ?? 0;
      totals.set(place, bases[i] + (y || 0));
      return bases[i] + y;
    });
    const colour = option.color ?? spareColour(look, groups.indexOf(trace.name));
    return { trace, option, colour, symbol: option.type === "scatter" ? scatters++ % SYMBOLS.length : 0, bases, tops, points: [] };
  });
}

/** Shades between two lines that have the same gaps. */
function shade(upper: Point[], lower: Point[], colour: string, opacity: number): string {
  let [outline, start] = ["", 0];
  for (let i = 0; i <= upper.length; i++) {
    if (isDrawn(upper[i]?.[1])) continue;
    if (i > start) outline += `${through([...upper.slice(start, i), ...lower.slice(start, i).reverse()])}z`;
    start = i + 1;
  }
  return fill(outline, colour, opacity);
}

/** Whether a line would hide a good part of an earlier one, as a maximum hides its terms. */
function hides({ points }: Layer, earlier: Layer): boolean {
  let shared = 0;
  for (let i = 1, others = earlier.points; i < points.length && others.length === points.length; i++) {
    if (Math.abs(points[i][1] - others[i][1]) + Math.abs(points[i - 1][1] - others[i - 1][1]) < 2) shared += points[i][0] - others[i - 1][0];
  }
  return shared > 40;
}

export function drawPlot(scene: Scene): void {
  const { look, data, held, width } = scene;
  const layers = layersOf(scene);
  const [lines, bars, scatters] = ["line", "bar", "scatter"].map((type) => layers.filter(({ option }) => option.type === type));
  const marksOn = (axis: string) => (data.marks ?? []).filter((mark) => mark.axis === axis);
  const xs = layers.flatMap(({ trace }) => trace.x).filter(isDrawn);
  const ys = layers.flatMap(({ tops, trace: { band } }) => tops.concat(band?.low ?? [], band?.high ?? [])).filter(isDrawn);
  const x = new Scale(look.x, data.x).fit(xs, marksOn("x"), scatters.length ? "padded" : "tight", held?.x);
  const y = new Scale(look.y, data.y).fit(ys, marksOn("y"), bars.length || lines.some(({ option }) => option.areaStyle) ? "zero" : "round", held?.y);
  const stops = look.x.discrete ? [...new Set(xs)].sort((a, b) => a - b) : undefined;
  if (stops && stops.length < 13) x.stops = stops;
  Object.assign(scene, { x, y });

  const { names } = data.x;
  const sideways = !!names && !data.x.values && bars.length === layers.length && !names.every((name) => fits(name, (width - 80) / names.length - 6, 2));
  // The title of the axis is name enough for a series that is alone.
  const named = layers.length === 1 && (layers[0].trace.name === data.y.label || look.type === "distribution" || bars.length) ? [] : layers;
  const namedLines = lines.filter((layer) => named.includes(layer) && layer.trace.name);
  const room = roomForNames(scene, namedLines);
  const keys = named.filter((layer) => layer.trace.name && !(room && lines.includes(layer))).map(keyFor);
  const colour = named.length || look.type === "distribution" ? undefined : layers[0]?.colour;
  drawFrame(scene, sideways ? y : x, sideways ? x : y, { keys, colour, right: room || (sideways ? 44 : 10) });

  const { left, top, right, bottom } = scene;
  const pointAt = (at: number | null, value: number, offset = 0): Point => (sideways ? [y.at(value), x.at(at ?? NaN) + offset] : [x.at(at ?? NaN) + offset, y.at(value)]);
  const zero = y.at(y.log ? y.low : Math.max(y.low, Math.min(0, y.high)));
  const rise = (pixel: number): number => round(sideways ? pixel - zero : zero - pixel);
  // Groups that never share a name each take the whole of its place.
  const places = bars.flatMap(({ trace }) => trace.x);
  const abreast = look.stack || new Set(places).size === places.length ? 1 : bars.length;
  const barWidth = Math.min(((Math.abs(x.to - x.from) / (names?.length ?? 1)) * 0.74) / abreast, 72);

  const series = layers.map((layer) => {
    const { trace, option, colour, bases, tops } = layer;
    const offset = option.type === "bar" && abreast > 1 ? (bars.indexOf(layer) - (abreast - 1) / 2) * barWidth : 0;
    const points = tops.map((value, i) => pointAt(trace.x[i], value, offset));
    const floor = bases.length ? bases.map((value, i) => pointAt(trace.x[i], value || (y.log ? y.low : 0), offset)) : undefined;
    Object.assign(layer, { points, floor });
    const own: Record<string, unknown> = {};
    if (option.type === "bar") {
      Object.assign(own, { barWidth, stack: abreast > 1 ? undefined : "bars" });
      points.forEach(([px, py], i) => {
        const [baseX, baseY] = floor?.[i] ?? (sideways ? [zero, py] : [px, zero]);
        const [dx, dy] = sideways ? [0, barWidth / 2 - 3] : [barWidth / 2 - 3, 0];
        if (isDrawn(px + py)) scene.cover(Math.min(px, baseX) - dx, Math.min(py, baseY) - dy, Math.max(px, baseX) + dx, Math.max(py, baseY) + dy, 4);
      });
    } else if (option.type === "scatter") {
      Object.assign(own, { symbol: SYMBOLS[layer.symbol][0], symbolSize: points.length > 200 ? 5 : layer.symbol % 2 ? 11 : 9, z: 4 });
    } else {
      const solid = (other: Layer): boolean => other.option.lineStyle?.type === "solid";
      const behind = solid(layer) && !floor && lines.slice(0, lines.indexOf(layer)).some((other) => solid(other) && hides(layer, other));
      own.lineStyle = { ...option.lineStyle, join: "round", opacity: behind ? 0.45 : 1, ...(behind && { width: 7 }) };
      own.z = behind ? 1 : solid(layer) ? 2 : 3;
      if (floor && option.areaStyle) {
        own.areaStyle = undefined;
        scene.shading += shade(points, floor, colour, 0.35);
      }
      const { band } = trace;
      const edge = (values: number[]): Point[] => values.map((value, i) => pointAt(band?.x[i] ?? 0, value));
      if (band) scene.shading += shade(edge(band.high), edge(band.low), colour, 0.17);
      if ((stops || trace.labels) && points.length <= MOST_DOTS) for (const point of points) scene.over += scene.holds(point) ? dot(point, colour, 3.25) : "";
      scene.avoid(points);
    }
    const along = sideways ? 0 : 1;
    const values = points.map((point, i) => {
      const pair = [names ? trace.x[i] : round(point[0]), rise(point[along]) - (floor && option.type === "bar" ? rise(floor[i][along]) : 0)];
      return sideways ? pair.reverse() : pair;
    });
    return { ...option, color: colour, silent: true, clip: false, progressive: 0, emphasis: { disabled: true }, ...own, data: values };
  });
  const xAxis = names ? { type: "category", data: names.map((_, i) => i), inverse: sideways } : { type: "value", min: left, max: right };
  const yAxis = { type: "value", min: rise(y.from), max: rise(y.to) };
  scene.option = {
    series,
    grid: { left, top, width: right - left, height: bottom - top, outerBoundsMode: "none" },
    xAxis: { ...look.option.xAxis[0], ...(sideways ? yAxis : xAxis) },
    yAxis: { ...look.option.yAxis[0], ...(sideways ? xAxis : yAxis) },
  };
  scene.shape = `${[sideways, abreast, !names]}${series.map((one) => JSON.stringify([one.type, one.lineStyle]))}`;
  scene.layers = layers;

  const labelMarks = drawMarks(scene);
  const claim = ([px, py]: Point): number => scene.cover(px - 3, py - 3, px + 3, py + 3, SOLID);
  for (const { points } of scatters) points.filter((point) => scene.holds(point)).forEach(claim);
  const current = markCurrent(scene, lines);
  for (const [point] of current) claim(point);
  if (room) nameLines(scene, namedLines);
  labelMarks();
  for (const [point, label, colour] of current) scene.place([label], [...around(point, [8]).slice(4), ...around(point, [8, 22])], colour, 16, true);
  labelBars(scene, bars, barWidth);
  for (const { trace, points, colour } of [...scatters, ...lines]) {
    trace.labels?.slice(0, MOST_LABELS).forEach((label, i) => {
      if (label && scene.holds(points[i])) scene.place(wrap(label, 130, 2), around(points[i]), layers.length > 1 ? colour : INK, 20);
    });
  }
}

/** Marks the reader's x on each curve, and returns the values to write there. */
function markCurrent(scene: Scene, lines: Layer[]): [point: Point, label: string, colour: string][] {
  const { x, y, top, bottom, look } = scene;
  const { current } = x.data;
  if (current === undefined || !lines.length || !x.shows(current)) return [];
  const across = x.at(current);
  const [format] = unitOf(y, 7);
  const found = new Map<string, [Point, string, string]>();
  let total = 0;
  scene.under += stroke(segment(across, top, across, bottom + 4), INK, 1, ' opacity=".45"');
  scene.avoid([[across, top], [across, bottom]], 1);
  for (const { trace, colour, floor } of lines) {
    if (trace.current === undefined) continue;
    if (floor) total += trace.current;
    const point: Point = [across, y.at(floor ? total : trace.current)];
    if (!scene.holds(point)) continue;
    const label = formatValue(format, trace.current);
    scene.over += dot(point, colour, 5);
    found.set(label, [point, lines.length > 4 || look.stack ? "" : label, colour]);
  }
  return [...found.values()];
}

/** Writes each bar's value, or each stack's total, at its end, if all of them have room. */
function labelBars(scene: Scene, bars: Layer[], barWidth: number): void {
  const { x, y, look } = scene;
  const [format] = unitOf(y, 4);
  const ends = new Map<unknown, [Point, string, boolean]>();
  for (const { trace, points, tops } of bars) {
    points.forEach((point, i) => {
      const short = { style: format.counted && Math.abs(tops[i]) >= 1e5 ? "short" : undefined, ...format };
      if (scene.holds(point)) ends.set(look.stack ? `${trace.x[i]} ${tops[i] < 0}` : point, [point, trace.labels?.[i] ?? formatValue(short, tops[i]), tops[i] < 0]);
    });
  }
  const room = bars.length > 1 && !look.stack ? barWidth + 2 : barWidth * 1.3;
  if ([...ends.values()].some(([, label]) => (x.upright ? 11 : textWidth(label)) > room)) return;
  for (const [[px, py], label, negative] of ends.values()) {
    const gap = negative ? -5 : 5;
    const spot: Spot = x.upright ? [px + gap, py, +negative, 0.5] : [px, py - gap / 2, 0.5, +!negative];
    scene.place([label], [spot], INK);
  }
}
