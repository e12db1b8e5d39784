// The points of a scatter chart, and the labels of any points.

import type { Layer, Painter } from "./plot";
import { around, type Scene, type Spot } from "./scene";
import { fill, INK, LINE, widest, wrap } from "./svg";

/** Groups differ in shape as well as colour: an ECharts symbol, its size, and its outline for the legend. */
const SYMBOLS: [string, number, string][] = [
  ["circle", 9, "m-4.5 0a4.5 4.5 0 1 0 0-.1"],
  ["diamond", 12, "m-6 0 6-6 6 6-6 6"],
  ["rect", 8, "m-4-4h8v8h-8"],
  ["triangle", 10, "m-5 5 5-10 5 10"],
];

const CROWD = 200;
const MOST_LABELS = 100;

/** Writes the labels of points beside them, where there is room. */
export function labelPoints(scene: Scene, layers: Layer[]): void {
  const all = layers.flatMap(({ points }) => points);
  let left = MOST_LABELS;
  for (const { trace, points, colour } of layers) {
    trace.labels?.forEach((label, i) => {
      if (!label || !scene.holds(points[i]) || left-- <= 0) return;
      const [[x, y], lines] = [points[i], wrap(label, 130, 2)];
      const [width, height] = [widest(lines), lines.length * LINE];
      const others = all.filter((other) => Math.abs(other[1] - y) < 50 && Math.hypot(other[0] - x, other[1] - y) > 5);
      // A label that is as near to another point as to its own needs a leader.
      const isPlain = ([atX, atY, before, above, leader]: Spot): boolean =>
        !!leader ||
        !others.some(
          ([px, py]) =>
            Math.abs(px - atX + (before - 0.5) * width) < width / 2 + 9 && Math.abs(py - atY + (above - 0.5) * height) < height / 2 + 7,
        );
      scene.place(lines, around(points[i], scene.narrow ? [7, 18] : undefined).filter(isPlain), scene.layers[1] ? colour : INK, 45);
    });
  }
}

export const points: Painter = {
  key: (layer, index) => (x, y) => fill(`M${Math.round(x)} ${y}${SYMBOLS[index % SYMBOLS.length][2]}z`, layer.colour),

  paint(scene, layers) {
    layers.forEach(({ option, points }, index) => {
      const [symbol, size] = SYMBOLS[index % SYMBOLS.length];
      const data = points.filter((point) => scene.holds(point));
      Object.assign(option, { data, symbol, symbolSize: data.length > CROWD ? size / 2 : size, clip: false, z: 4 });
      for (const point of data) scene.claim(point);
    });
    return () => labelPoints(scene, layers);
  },
};
