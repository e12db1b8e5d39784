// The twin of breakeven.go. The search yields after each point, so that its caller can keep the page responsive.

import { type Slider, shareOf } from "../../../engine/input";

export const UNKNOWN = -1;
const PARTLY = 1;
const HOLDS = 2;
const MAX_BOUNDARIES = 24;

export interface Stretch {
  from: number;
  to: number;
  outcome: number;
}

export interface Effort {
  points: number;
  halvings: number;
}

export function* find(s: Slider, current: number, effort: Effort, outcomeAt: (x: number) => number): Generator<void, Stretch[]> {
  const scanned = Array.from({ length: effort.points + 1 }, (_, i) => between(s, s.min, s.max, i / effort.points));
  const [first, ...points] = [...new Set([current, ...scanned])].sort((a, b) => a - b);
  const stretches = [{ from: first, to: first, outcome: outcomeAt(first) }];
  function* reach(x: number, outcome: number, halvings: number): Generator<void, void> {
    yield;
    const last = stretches[stretches.length - 1];
    const middle = between(s, last.to, x, 0.5);
    if (outcome === last.outcome) last.to = x;
    else if (!halvings || stretches.length > MAX_BOUNDARIES || middle <= last.to || middle >= x)
      stretches.push({ from: x, to: x, outcome });
    else {
      yield* reach(middle, outcomeAt(middle), halvings - 1);
      yield* reach(x, outcome, halvings - 1);
    }
  }
  for (const x of points) yield* reach(x, outcomeAt(x), effort.halvings);
  for (let i = 1; i < stretches.length && !s.log && !s.step; i++) {
    if (stretches[i - 1].to <= 0 && stretches[i].from >= 0) stretches[i - 1].to = stretches[i].from = 0;
  }
  return stretches;
}

function between({ min, max, log, step }: Slider, low: number, high: number, share: number): number {
  if (share === 0 || share === 1) return share ? high : low;
  const x = log ? low * (high / low) ** share : low + share * (high - low);
  if (!step) return x;
  const stepped = Math.min(min + Math.round((x - min) / step) * step, max);
  return stepped <= low && low + step < high ? low + step : stepped;
}

export function span(low: string, word: string, high: string): string {
  const [from, to] = [low, high].map((text) => /^(\S+(?: thousand| \w+illion| × \S+)?)(.*)$/.exec(text) ?? []);
  const shared = from[2] === to[2] && (from[1].includes(" ") || !to[1].includes(" "));
  return `${shared ? from[1] : low} ${word} ${high}`;
}

export function sentence(label: string, stretches: Stretch[], text: (x: number) => string): string {
  const range = `range of ${label}, from ${span(text(stretches[0].from), "to", text(stretches[stretches.length - 1].to))}.`;
  const [holds, partly, unknown, either] = [[HOLDS], [PARTLY], [UNKNOWN], [HOLDS, PARTLY]].map((wanted) => {
    const parts: string[] = [];
    let low = "";
    for (const [i, { from, to, outcome }] of stretches.entries()) {
      if (!wanted.includes(outcome)) continue;
      if (wanted.includes(stretches[i - 1]?.outcome)) parts.pop();
      else low = text(from);
      parts.push(low === text(to) ? low : `between ${span(low, "and", text(to))}`);
    }
    return (parts.length > 4 ? [...parts.slice(0, 3), `in ${parts.length - 3} more stretches`] : parts).join(", or ");
  });
  if (stretches.length === 1 && (holds || partly)) return `${holds ? "Holds" : "Partly holds"} across the whole ${range}`;
  let said = `Holds nowhere in the ${range}`;
  if (holds) said = `Holds while ${label} is ${holds}${partly && `; at least partly, ${either}`}.`;
  else if (partly) said = `Partly holds while ${label} is ${partly}, and never fully.`;
  return said + (unknown && ` It can’t be computed while that is ${unknown}.`);
}

export function shading(s: Slider, stretches: Stretch[]): string {
  const stops = stretches.map(({ to, outcome }, i) => {
    const end = stretches[i + 1] ? (shareOf(s, to) + shareOf(s, stretches[i + 1].from)) / 2 : 1;
    return `${outcome === HOLDS ? "var(--holds)" : outcome === PARTLY ? "var(--partly)" : "#0000"} 0 ${Math.round(end * 1000) / 10}%`;
  });
  return `linear-gradient(90deg,${stops})`;
}
