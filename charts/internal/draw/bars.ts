// Bars. They have a pair of ECharts axes to themselves: one of names, and one of pixels from zero.

import { isDrawn } from "../sample/data";
import { swatch } from "./frame";
import type { Layer, Painter } from "./plot";
import type { Scale } from "./scale";
import type { Scene } from "./scene";
import { clamp, fits, INK, type Point, textWidth, widest, wrap } from "./svg";
import { briefly } from "./ticks";

const labelOf = (y: Scale, { trace, tops }: Layer, i: number): string => trace.labels?.[i] ?? briefly(y, tops[i]);

/** Writes each bar's value, or each stack's total, at its end, if all of them have `room`. */
function labelEnds(scene: Scene, layers: Layer[], room: number): void {
  const { x, y } = scene;
  const ends = new Map<unknown, [Point, string, boolean]>();
  for (const layer of layers) {
    const { trace, points, tops, bases } = layer;
    points.forEach((point, i) => {
      const label = labelOf(y, layer, i);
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

  arrange({ data, layers, width, narrow, y }) {
    const { names = [], values } = data.x;
    const crowded = names.some((name) => !fits(name, (width - 80) / names.length - 6, 2));
    if (crowded && !values && layers.every(({ option }) => option.type !== "line")) {
      const labels = layers.flatMap((layer) => layer.tops.map((_, i) => labelOf(y, layer, i)));
      return [true, clamp(widest(labels) - width / 25, 10, width / 4)];
    }
    // Bars cross a level line all along, so its label needs the margin.
    const levels = narrow ? [] : (data.marks ?? []).filter(({ axis }) => axis === "y");
    return [false, widest(levels.flatMap(({ label }) => wrap(label, 90, 4))) + 10];
  },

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
        if (isDrawn(end) && turned) scene.cover(near, side, far, otherSide, 6);
        else if (isDrawn(end)) scene.cover(side, near, otherSide, far, 6);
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
