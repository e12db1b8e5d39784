// A chart laid out at one size: our own SVG under and over what ECharts plots.

import type { Data } from "../sample/data";
import type { Look } from "./look";
import type { Layer } from "./plot";
import type { Scale } from "./scale";
import { box, clamp, FONT, LINE, MUTED, PAPER, type Point, segment, stroke, text, widest } from "./svg";

/** What to show for the pointer: a heading, rows, and SVG that marks what they are about. */
export type Tip = [heading: string, rows: [name: string, value: string, colour?: string][], highlight: string];

/** A place for a label: a point, and the share of the label's width and height that lie before it. */
export type Spot = [x: number, y: number, left: number, above: number, leaderFrom?: Point];

const CELL = 4;
/** How much it matters to cover a cell that holds a label or a point. One that holds a line costs 1 or 2. */
export const SOLID = 200;

export class Scene {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  x!: Scale;
  y!: Scale;
  z?: Scale;
  under = "";
  /** Under the plot too, but cut off at its edges. */
  shading = "";
  over = "";
  labels = "";
  /** What to lay over the look's option. A picture without it needs no ECharts. */
  option?: { series: object[]; xAxis: object; yAxis: object; grid: object };
  /** Changes when the option can't be merged into the one before. */
  shape = "";
  layers: Layer[] = [];
  /** For a chart without layers, what the pointer is on. */
  tip?: (x: number, y: number) => Tip | undefined;
  readonly narrow: boolean;
  private readonly columns: number;
  private readonly taken: Uint8Array;

  constructor(
    readonly look: Look,
    readonly data: Data,
    readonly width: number,
    readonly height: number,
    /** The scene whose bounds to keep. */
    readonly held?: Scene,
  ) {
    this.narrow = width < 520;
    this.columns = Math.ceil(width / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  holds([x, y]: Point): boolean {
    return x > this.left - 1 && x < this.right + 1 && y > this.top - 1 && y < this.bottom + 1;
  }

  /** Adds up what a box covers, or with `weight`, claims it. */
  cover(x: number, y: number, toX: number, toY: number, weight?: number): number {
    const { taken, columns } = this;
    const [first, last] = [Math.max(0, x / CELL) | 0, Math.min(columns - 1, toX / CELL) | 0];
    let cost = 0;
    for (let row = Math.max(0, y / CELL) | 0; row * CELL <= Math.min(toY, this.height); row++) {
      const end = row * columns + last;
      if (weight) taken.fill(weight, row * columns + first, end + 1);
      else for (let i = row * columns + first; i <= end; i++) cost += taken[i];
    }
    return cost;
  }

  /** Has labels keep off a line. */
  avoid(points: Point[], weight = 2): void {
    const { taken, columns, width } = this;
    for (let i = 1; i < points.length; i++) {
      const [x, y] = points[i - 1];
      const [dx, dy] = [points[i][0] - x, points[i][1] - y];
      const steps = Math.hypot(dx, dy) / CELL;
      for (let step = 0; step < steps; step++) {
        const across = x + (dx * step) / steps;
        const cell = (((y + (dy * step) / steps) / CELL) | 0) * columns + ((across / CELL) | 0);
        if (across >= 0 && across < width && taken[cell] < weight) taken[cell] = weight;
      }
    }
  }

  /** Writes a label at the clearest spot, preferring early ones. It is left out if that would cost `most` or more. */
  place(lines: string[], spots: Spot[], colour?: string, most = SOLID, bold?: boolean): boolean {
    const [width, height] = [widest(lines), lines.length * LINE];
    let best: [x: number, y: number, spot: Spot] | undefined;
    for (let i = 0; width && i < spots.length && i / 4 < most; i++) {
      const spot = spots[i];
      const [wantedX, wantedY] = [spot[0] - spot[2] * width, spot[1] - spot[3] * height];
      const x = clamp(wantedX, this.left + 2, this.width - width);
      const y = clamp(wantedY, this.top - 12, this.bottom - height);
      const cost = i / 4 + (Math.abs(x - wantedX) + Math.abs(y - wantedY)) / 4 + this.cover(x, y + 2, x + width, y + height - 2);
      if (cost < most) [most, best] = [cost, [x, y, spot]];
    }
    if (!best) return false;
    const [x, y, [toX, toY, align, , from]] = best;
    this.cover(x - 1, y + 2, x + width + 1, y + height - 2, SOLID);
    if (from) {
      this.under += stroke(segment(...from, toX, toY), MUTED, 0.6);
      this.avoid([from, [toX, toY]]);
    }
    this.labels += text(lines, x + align * width, y, align, colour, bold);
    return true;
  }

  /** The SVG from the bottom layer to the top, around the paths that ECharts has made. */
  halves(id: string, paths = ""): [below: string, above: string] {
    const font = `font-family="var(--font-ui)" font-size="${FONT}" fill="${MUTED}"`;
    const clipped = this.shading + paths;
    return [
      `<g ${font}>${this.under}</g>${clipped && `<clipPath id="${id}"><path d="${this.clip()}"/></clipPath><g clip-path="url(#${id})">${clipped}</g>`}`,
      `<g ${font}>${this.over}<g stroke="${PAPER}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">${this.labels}</g></g>`,
    ];
  }

  /** The plot, with room for the width of a line or a point on its edge. */
  clip(): string {
    return box(this.left - 5, this.top - 5, this.right + 5, this.bottom + 5);
  }

  /** One SVG element, with the paths of ECharts' picture and none of its styles. */
  picture(attributes: string, id: string, plotted: string, background = "", margin = 0): string {
    const paths = (plotted.split("<defs")[0].match(/<path [^>]*/g) ?? [])
      .filter((path) => !path.includes('d=""'))
      .map((path) => `${path.replace(/ (class|ecmeta_\w+|pointer-events)="[^"]*"/g, "")}/>`);
    return `<svg ${attributes} viewBox="${-margin} ${-margin} ${this.width + 2 * margin} ${this.height + 2 * margin}">${background}${this.halves(id, paths.join("")).join("")}</svg>`;
  }
}

/** Spots around a point: beside it, and then further off at the end of a leader. */
export function around(point: Point, rings = [7, 20, 36]): Spot[] {
  const [x, y] = point;
  return rings.flatMap((reach, ring) =>
    [1, 0, 0, -1, -1, 0, 0, 1, 0.7, -0.7, -0.7, -0.7, 0.7, 0.7, -0.7, 0.7].flatMap((dx, i, all): Spot[] => {
      const dy = all[i + 1];
      return i % 2 ? [] : [[x + dx * (reach + 2), y + dy * reach, (1 - Math.sign(dx)) / 2, (1 - Math.sign(dy)) / 2, ring ? point : undefined]];
    }),
  );
}
