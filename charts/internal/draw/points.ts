// The points of a scatter chart.

import type { Painter } from "./plot";
import { fill } from "./svg";

/** Groups differ in shape as well as colour: an ECharts symbol, its size, and its outline for the legend. */
const SYMBOLS: [string, number, string][] = [
  ["circle", 9, "m-4.5 0a4.5 4.5 0 1 0 0-.1"],
  ["diamond", 12, "m-6 0 6-6 6 6-6 6"],
  ["rect", 8, "m-4-4h8v8h-8"],
  ["triangle", 10, "m-5 5 5-10 5 10"],
];

const CROWD = 200;

export const points: Painter = {
  key: (layer, index) => (x, y) => fill(`M${Math.round(x)} ${y}${SYMBOLS[index % SYMBOLS.length][2]}z`, layer.colour),

  paint(scene, layers) {
    layers.forEach(({ option, points }, index) => {
      const [symbol, size] = SYMBOLS[index % SYMBOLS.length];
      const data = points.filter((point) => scene.holds(point));
      Object.assign(option, { data, symbol, symbolSize: data.length > CROWD ? size / 2 : size, clip: false, z: 4 });
      for (const point of data) scene.claim(point);
    });
    return () => scene.labelPoints(layers);
  },
};
