// A tornado: how far each uncertain input moves a result, widest first.

import { formatValue } from "../../../engine/runtime";
import type { Data } from "../sample/data";
import { cell, heading } from "./csv";
import { describeMarks, listed } from "./describe";
import { drawFrame, type Key, swatch } from "./frame";
import type { Kind } from "./kinds";
import type { Look } from "./look";
import { drawMarks } from "./marks";
import { Scale } from "./scale";
import { type Scene, SOLID } from "./scene";
import { box, clamp, fill, INK, LINE, segment, stroke, text, textWidth, wrap } from "./svg";
import { briefly } from "./ticks";

/** A row needs a line of text and a bar. */
const LEAST_ROW = 27;
const PALE = 0.4;

const barsOf = ({ y, traces: [trace] }: Data) =>
  (y.names ?? []).map((name, i) => ({ name, range: trace.labels?.[i] ?? "", from: trace.x[i] ?? NaN, to: trace.z?.[i] ?? NaN }));

function draw(scene: Scene): void {
  const { look, data, height, held } = scene;
  const all = barsOf(data);
  const bars = all.slice(0, Math.max(1, Math.floor((height - 84) / LEAST_ROW)));
  const { current } = data.x;
  const ends = [...bars.flatMap(({ from, to }) => [from, to]), current ?? NaN];
  const x = new Scale(look.x, data.x).fit(ends, data.marks ?? [], "padded", held?.x);
  const short = (value: number): string => briefly(x, value);
  if (!held && !data.x.range) {
    // Leave room for the values at the ends of the widest bar.
    const room = Math.max(...ends.map((value) => textWidth(short(value)))) / (scene.width - 120);
    const spread = x.log ? (x.high / x.low) ** room : (x.high - x.low) * room;
    [x.low, x.high] = x.log ? [x.low / spread, x.high * spread] : [x.low - spread, x.high + spread];
  }
  const y = new Scale(look.y, { label: "", names: bars.map(() => "") }).fit([], [], "tight");
  Object.assign(scene, { x, y });
  const colour = look.option.series[0].color ?? INK;
  const keys: Key[] = [
    ["input at its low end", swatch(colour, PALE)],
    ["at its high end", swatch(colour)],
  ];
  if (all.length > bars.length) keys.push([`${all.length - bars.length} smaller not shown`, () => ""]);
  drawFrame(scene, x, y, { keys });

  const { left, right, top, bottom } = scene;
  const row = (bottom - top) / bars.length;
  const thickness = clamp((row - LINE) * 0.6, 9, 42);
  const middle = x.at(current ?? bars[0]?.from);
  scene.over += stroke(segment(middle, bottom - 2, middle, bottom + 4), INK);
  bars.forEach(({ name, range, from, to }, i) => {
    const above = y.at(i) - (thickness - LINE - 1) / 2;
    const [start, end] = [x.at(from), x.at(to)];
    scene.shading +=
      fill(box(middle, above, start, above + thickness), colour, PALE) + fill(box(middle, above, end, above + thickness), colour);
    scene.over += stroke(segment(middle, above - 1, middle, above + thickness + 3), INK, 1.5);
    scene.cover(Math.min(start, end, middle), above + 2, Math.max(start, end, middle), above + thickness - 2, SOLID);
    const note = ` (${range})`;
    const [title = ""] = wrap(name, Math.max(right - left - textWidth(note) - 10, (right - left) * 0.55), 1);
    const lines = wrap(title + note, right - left - 6, 1);
    const half = textWidth(lines[0]) / 2;
    const centre = clamp(middle, left + half, right - half);
    scene.labels += text(lines, centre, above - LINE - 1, 0.5, INK);
    scene.cover(centre - half, above - LINE, centre + half, above - 3, SOLID);
    if (from === to) return;
    const line = above + (thickness - LINE) / 2;
    scene.labels +=
      text([short(Math.min(from, to))], Math.min(start, end, middle) - 5, line, 1) +
      text([short(Math.max(from, to))], Math.max(start, end, middle) + 5, line);
  });
  drawMarks(scene)();

  scene.tip = (_, py) => {
    const { name, range, from, to } = bars[clamp(Math.floor((py - top) / row), 0, bars.length - 1)];
    return [
      `${name} (${range})`,
      [
        ["at its low end", formatValue(look.x.format, from)],
        ["at its high end", formatValue(look.x.format, to)],
      ],
      "",
    ];
  };
}

function describe(look: Look, data: Data): string {
  const write = (value = NaN): string => formatValue(look.x.format, value);
  const swings = barsOf(data).map(({ name, range, from, to }) => `${name} (${range}) moves it from ${write(from)} to ${write(to)}`);
  return `Tornado chart of ${data.x.label}, which is ${write(data.x.current)}. Widest first: ${listed(swings)}.${describeMarks(look, data)}`;
}

export const tornado: Kind = {
  draw,
  describe,
  rows: (look, data) => [
    ["input", "range", ...["low", "high"].map((end) => heading(look.x, `${data.x.label} at its ${end} end`))],
    ...barsOf(data).map(({ name, range, from, to }) => [name, range, cell(look.x, {}, from), cell(look.x, {}, to)]),
  ],
};
