// Lines and areas, their interval bands, and the marker at the reader's x.

import { isDrawn } from "../sample/data";
import type { Layer, Painter } from "./plot";
import { around, type Scene } from "./scene";
import { dot, fill, INK, type Point, segment, stroke, through } from "./svg";
import { briefly } from "./ticks";

/** The points of a discrete line get dots if each has this many pixels. */
const ROOM_FOR_DOT = 20;

/** Shades between two lines, leaving out the gaps in the upper one. */
function shade(upper: Point[], lower: Point[], colour: string, opacity: number): string {
  let [outline, start] = ["", 0];
  for (let i = 0; i <= upper.length; i++) {
    if (isDrawn(upper[i]?.[1])) continue;
    if (i > start) outline += `${through([...upper.slice(start, i), ...lower.slice(start, i).reverse()])}z`;
    start = i + 1;
  }
  return fill(outline, colour, opacity);
}

const isSolid = ({ option }: Layer): boolean => option.lineStyle?.type === "solid";

/** Whether a line would hide a good part of another, as a maximum hides its terms. */
function hides({ points }: Layer, { points: others }: Layer, length: number): boolean {
  let shared = 0;
  for (let i = 1; i < points.length && others.length === points.length; i++) {
    const apart = Math.abs(points[i][1] - others[i][1]) + Math.abs(points[i - 1][1] - others[i - 1][1]);
    if (apart < 2) shared += points[i][0] - others[i - 1][0];
  }
  return shared > length / 10;
}

/** Marks the reader's x on each curve, and returns a function that writes the values there. */
function markCurrent(scene: Scene, layers: Layer[]): () => void {
  const { x, y, top, bottom } = scene;
  const current = x.data.current ?? NaN;
  const labels = new Map<string, [Point, string]>();
  if (x.shows(current)) {
    const line = [top, bottom + 4].map((end): Point => [x.at(current), end]);
    scene.shading += stroke(through(line), INK, 1, ' opacity=".4"');
    scene.avoid(line, 1);
    let [total, dots] = [0, ""];
    for (const { trace, colour, bases } of layers) {
      const value = trace.current ?? NaN;
      if (ALL_CHARTS && bases) total += value || 0;
      const point = scene.pointAt(current, ALL_CHARTS && bases ? total : value);
      if (!scene.holds(point)) continue;
      dots = dot(point, colour, 5) + dots; // the first series on top, as it is the one labelled
      scene.claim(point);
      const label = briefly(y, value, scene.narrow ? 4 : 6);
      if (layers.length < 5 && !bases && !labels.has(label)) labels.set(label, [point, colour]);
    }
    scene.over += dots;
  }
  return () => {
    for (const [label, [point, colour]] of labels) scene.place([label], around(point, scene.narrow ? [7] : [7, 22]), colour, 11, true);
  };
}

export const lines: Painter = {
  key: (layer) => (x, y) => {
    const dashes = { dashed: "5 3", dotted: "2 2" }[layer.option.lineStyle?.type ?? ""];
    return stroke(segment(x - 9, y, x + 9, y), layer.colour, 2.5, dashes && ` stroke-dasharray="${dashes}"`);
  },

  paint(scene, layers) {
    const { x, y } = scene;
    layers.forEach((layer, index) => {
      const { trace, option, colour, points, bases } = layer;
      const along = (xs: (number | null)[], ys: number[]): Point[] => ys.map((value, i) => scene.pointAt(xs[i] ?? 0, value));
      // Such a line goes behind the others instead, as a broad stroke of a highlighter.
      const behind =
        isSolid(layer) && !bases && layers.slice(0, index).some((other) => isSolid(other) && hides(layer, other, x.to - x.from));
      option.data = points;
      option.z = behind ? 1 : isSolid(layer) ? 2 : 3;
      option.lineStyle = { ...option.lineStyle, join: "round", opacity: behind ? 0.4 : 1, ...(behind && { width: 7 }) };
      if (ALL_CHARTS && bases && option.areaStyle) scene.shading += shade(points, along(trace.x, bases), colour, 0.35);
      if (ALL_CHARTS && bases) delete option.areaStyle;
      else option.areaStyle &&= { ...option.areaStyle, origin: y.zero() };
      const { band } = trace;
      if (band) scene.shading += shade(along(band.x, band.high), along(band.x, band.low), colour, 0.17);
      if (ALL_CHARTS && (x.stops || x.data.names || trace.labels) && points.length * ROOM_FOR_DOT < x.to - x.from) {
        for (const point of points) if (scene.holds(point)) scene.over += dot(point, colour, 3.5);
      }
      scene.avoid(points);
    });
    return markCurrent(scene, layers);
  },
};
