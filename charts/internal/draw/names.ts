// Naming series: at the end of each line where there is room, and otherwise in a legend.

import type { Key } from "./frame";
import type { Layer } from "./plot";
import { around, type Scene, SOLID } from "./scene";
import { box, fill, fits, LINE, type Point, segment, stroke, text, widest, wrap } from "./svg";

const GAP = 12;

/** Groups of points differ in shape as well as colour. Each is an ECharts symbol, and its outline. */
export const SYMBOLS = [
  ["circle", "m-4.5 0a4.5 4.5 0 1 0 0-.1"],
  ["diamond", "m-6 0 6-6 6 6-6 6"],
  ["rect", "m-4-4h8v8h-8"],
  ["triangle", "m-5 5 5-10 5 10"],
];

export function keyFor({ trace, option, colour, symbol }: Layer): Key {
  const dash = { dashed: "5 3", dotted: "2 2" }[option.lineStyle?.type ?? ""];
  return [
    trace.name,
    (x, y) =>
      option.type === "line"
        ? stroke(segment(x - 9, y, x + 9, y), colour, 2.5, dash && ` stroke-dasharray="${dash}"`)
        : fill(option.type === "bar" ? box(x - 6, y - 6, x + 6, y + 6) : `M${Math.round(x)} ${y}${SYMBOLS[symbol][1]}z`, colour),
  ];
}

/** The room that names need at the ends of their lines, or 0 if that would take too much of the plot. */
export function roomForNames(scene: Scene, lines: Layer[]): number {
  const most = scene.narrow ? scene.width * 0.2 : 128;
  const wrapped = lines.map(({ trace }) => wrap(trace.name, most, 4)).flat();
  const whole = lines.every(({ trace }) => fits(trace.name, most, scene.narrow ? 3 : 4));
  return lines.length && whole && wrapped.length * LINE + lines.length * 3 < scene.height - 110 ? Math.ceil(widest(wrapped) * 1.03) + GAP : 0;
}

/** Names each line beside its last point in view, pushing apart the names that would touch. */
export function nameLines(scene: Scene, lines: Layer[]): void {
  const { right, top, bottom, width } = scene;
  const ends: { name: string[]; colour: string; point: Point; y: number; height: number }[] = [];
  for (const { trace, colour, points, floor, option } of lines) {
    const last = points.map((point) => scene.holds(point)).lastIndexOf(true);
    if (last < 0) continue;
    const name = wrap(trace.name, width - right - GAP, 4);
    const [x, y] = points[last];
    const point: Point = [x, floor && option.areaStyle ? (y + floor[last][1]) / 2 : y];
    const height = name.length * LINE + 3;
    const atEdge = x > right - 10 || (scene.x.data.names && last === points.length - 1) || x > right - (right - scene.left) * 0.06;
    if (atEdge || !scene.place(name, around(point), colour, SOLID, true)) ends.push({ name, colour, point, y: point[1] - height / 2, height });
  }
  ends.sort((a, b) => a.point[1] - b.point[1]);
  // Each pass shares every overlap between the two names, and the last two passes settle what is left.
  for (let pass = 0; pass < 12; pass++) {
    ends.forEach((end, i) => {
      const before = ends[i - 1];
      const overlap = Math.max(0, (before ? before.y + before.height : top - 10) - end.y);
      const share = before && pass < 11 ? 0.5 : 1;
      end.y += overlap * share;
      if (before) before.y -= overlap * (1 - share);
    });
  }
  ends.reduceRight((limit, end) => {
    end.y = Math.min(end.y, limit - end.height);
    return end.y;
  }, bottom + 8);
  for (const { name, colour, point, y, height } of ends) {
    const middle = y + height / 2;
    if (Math.abs(middle - point[1]) > 5 || point[0] < right - 10) scene.over += stroke(segment(point[0] + 3, point[1], right + GAP - 3, middle), colour, 0.75);
    scene.over += text(name, right + GAP, y + 1, 0, colour, true);
    scene.cover(right + 4, y, width, y + height, SOLID);
  }
}
