// Bars. They have a pair of ECharts axes to themselves: one of names, and one of pixels from zero.

import { formatValue } from "../../../engine/runtime";
import { isDrawn } from "../sample/data";
import type { Key } from "./frame";
import type { Layer, Painter } from "./plot";
import type { Scale } from "./scale";
import type { Scene } from "./scene";
import { box, fill, fits, INK, type Point, textWidth } from "./svg";
import { unitOf } from "./ticks";

export const swatch =
  (colour: string, opacity?: number): Key[1] =>
  (x, y) =>
    fill(box(x - 6, y - 6, x + 6, y + 6), colour, opacity);

/** A value as it is written at the end of a bar. */
export function briefly(scale: Scale, value: number): string {
  const [format] = unitOf(scale, 4);
  return formatValue({ style: format.counted && Math.abs(value) >= 1e5 ? "short" : undefined, ...format }, value);
}

/** Writes each bar's value, or each stack's total, at its end, if all of them have `room`. */
function labelEnds(scene: Scene, layers: Layer[], room: number): void {
  const { x, y } = scene;
  const ends = new Map<unknown, [Point, string, boolean]>();
  for (const { trace, points, tops, bases } of layers) {
    points.forEach((point, i) => {
      const label = trace.labels?.[i] ?? briefly(y, tops[i]);
      if (scene.holds(point)) ends.set(bases ? `${trace.x[i]} ${tops[i] < 0}` : point, [point, label, tops[i] < 0]);
    });
  }
  if ([...ends.values()].some(([, label]) => (x.upright ? 11 : textWidth(label)) > room)) return;
  for (const [[px, py], label, negative] of ends.values()) {
    const gap = negative ? -5 : 5;
    scene.place([label], [x.upright ? [px + gap, py, +negative, 0.5] : [px, py - gap / 2, 0.5, +!negative]], INK, Infinity);
  }
}

export const bars: Painter = {
  key: ({ colour }) => swatch(colour),

  turns: ({ data: { x }, layers, width }) =>
    !x.values &&
    layers.every(({ option }) => option.type !== "line") &&
    !!x.names?.some((name, _, all) => !fits(name, (width - 80) / all.length - 6, 2)),

  paint(scene, layers) {
    const { x, y, look } = scene;
    const { names = [] } = x.data;
    const turned = x.upright;
    const along = turned ? 0 : 1;
    const zero = y.zero();
    const rise = (pixel: number): number => (turned ? pixel - zero : zero - pixel);
    // Groups that never share a name each take the whole of its place.
    const places = layers.flatMap(({ trace }) => trace.x);
    const abreast = layers[0].bases || new Set(places).size === places.length ? 1 : layers.length;
    const slot = Math.abs(x.to - x.from) / names.length;
    const barWidth = Math.min((slot * 0.74) / abreast, turned ? 44 : 84);

    layers.forEach(({ trace, option, points, bases }, index) => {
      const data = points.map((point, i) => {
        if (abreast > 1) point[1 - along] += (index - (abreast - 1) / 2) * barWidth;
        const [end, base, middle] = [point[along], bases?.[i] ? y.at(bases[i]) : zero, point[1 - along]];
        const [near, far, side, otherSide] = [Math.min(end, base), Math.max(end, base), middle - barWidth / 2, middle + barWidth / 2];
        if (isDrawn(end) && turned) scene.cover(near, side, far, otherSide, 4);
        else if (isDrawn(end)) scene.cover(side, near, otherSide, far, 4);
        const pair = [trace.x[i], rise(end) - rise(base)];
        return turned ? pair.reverse() : pair;
      });
      Object.assign(option, { data, barWidth, clip: false, stack: abreast > 1 ? null : "bars" });
    });
    const ofNames = { type: "category", data: names.map((_, i) => i), inverse: turned };
    const ofValues = { type: "value", min: rise(y.from), max: rise(y.to) };
    scene.option?.xAxis.push({ ...look.option.xAxis[1], ...(turned ? ofValues : ofNames) });
    scene.option?.yAxis.push({ ...look.option.yAxis[1], ...(turned ? ofNames : ofValues) });
    // A bar's value has only one place, so it is written before any label that could go elsewhere.
    labelEnds(scene, layers, abreast > 1 ? barWidth + 2 : slot - 2);
    return () => {};
  },
};
