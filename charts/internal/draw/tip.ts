// What a plot shows under the pointer.

import { isDrawn } from "../sample/data";
import { valueText } from "./look";
import type { Layer } from "./plot";
import type { Scene, Tip } from "./scene";
import { dot, escapeText, MUTED, segment, stroke } from "./svg";

const REACH = 24;

/** The point near the pointer, if there is one, and otherwise every series at the nearest x. */
export function plotTip(scene: Scene, px: number, py: number): Tip | undefined {
  const { look, data, layers, x } = scene;
  let best: [Layer, number] | undefined;
  let least = Infinity;
  for (const layer of layers) {
    const scattered = ALL_CHARTS && layer.option.type === "scatter";
    layer.points.forEach((point, i) => {
      const away = scattered
        ? Math.hypot(point[0] - px, point[1] - py)
        : REACH + Math.abs(ALL_CHARTS && x.upright ? point[1] - py : point[0] - px);
      if (away < least && isDrawn(layer.tops[i]) && (!scattered || away < REACH)) [least, best] = [away, [layer, i]];
    });
  }
  if (!best) return;
  const [{ trace, option, colour, points }, index] = best;
  const at = trace.x[index] ?? 0;
  const xText = valueText(look.x, data.x, at);
  const yText = (value: number | null): string => valueText(look.y, data.y, value ?? NaN);
  if (ALL_CHARTS && option.type === "scatter") {
    const rows: Tip[1] = [
      [data.x.label, xText],
      [data.y.label || trace.name, yText(trace.y[index]), colour],
    ];
    return [trace.labels?.[index] || trace.name, rows, dot(points[index], colour, 7)];
  }
  const rows: Tip[1] = [];
  let highlight = x.data.names ? "" : stroke(segment(x.at(at), scene.top, x.at(at), scene.bottom), MUTED);
  for (const { trace, option, colour, points } of layers) {
    const i = trace.x.indexOf(at);
    if (!isDrawn(trace.y[i])) continue;
    rows.push([look.type === "distribution" ? data.y.label : trace.labels?.[i] || trace.name, yText(trace.y[i]), colour]);
    if (option.type !== "bar" && scene.holds(points[i])) highlight += dot(points[i], colour);
  }
  return [data.x.label ? `${data.x.label}: ${xText}` : xText, rows, highlight];
}

/** The content of a tooltip. Its colours are set through SVG, since a page's policy may forbid style attributes. */
export const tipHTML = ([heading, rows]: Tip): string =>
  `<b>${escapeText(heading)}</b>${rows
    .map(
      ([name, value, colour]) =>
        `<div>${colour ? `<svg width="14" height="10">${dot([5, 5], colour, 5)}</svg>` : ""}${escapeText(name)}: <b>${escapeText(value)}</b></div>`,
    )
    .join("")}`;
