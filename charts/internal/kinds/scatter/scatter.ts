// Points that aren't joined.

import { fill } from "../../draw/svg";
import { plotKind } from "../../plot/draw";
import { labelPoints } from "../../plot/labels";
import { painters } from "../../plot/painter";
import { kinds } from "../kind";

/** Groups differ in shape as well as colour: a symbol, its size, and its outline for the legend. */
const SYMBOLS = [
  ["circle", 9, "m-4.5 0a4.5 4.5 0 1 0 0-.1"],
  ["diamond", 12, "m-6 0 6-6 6 6-6 6"],
  ["rect", 8, "m-4-4h8v8h-8"],
  ["triangle", 10, "m-5 5 5-10 5 10"],
] as const;

/** More points than this are drawn at half the size. */
const CROWD = 200;

painters.scatter = {
  order: 1,
  scattered: true,
  ends: { x: "padded" },
  key: (layer, index) => (x, y) => fill(`M${Math.round(x)} ${y}${SYMBOLS[index % SYMBOLS.length][2]}z`, layer.colour),

  paint(scene, plot, layers) {
    scene.bleed = 6;
    layers.forEach(({ index, points }, i) => {
      const [symbol, size] = SYMBOLS[i % SYMBOLS.length];
      const data = points.filter((point) => scene.holds(point));
      plot.points(index, data, symbol, data.length > CROWD ? size / 2 : size);
      for (const point of data) scene.claim(point);
    });
    return [() => labelPoints(scene, layers)];
  },
};

kinds.scatter = plotKind("chart.summary.scatter");
