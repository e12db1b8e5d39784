// The twin of breakeven.go. The search yields after each point, so that its caller can keep the page responsive.

import { type Slider, shareOf } from "../../../engine/input";
import { say } from "../../../engine/locale";

export const UNKNOWN = -1;
const PARTLY = 1;
export const HOLDS = 2;
export const NAMES = ["fails", "partly", "holds"];
const MAX_BOUNDARIES = 24;
const MAX_LISTED = 4;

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

/** The stretches that have any of the outcomes, with neighbours made one. */
function joined(stretches: Stretch[], outcomes: number[]): Stretch[] {
  const found: Stretch[] = [];
  for (const [i, stretch] of stretches.entries()) {
    if (!outcomes.includes(stretch.outcome)) continue;
    if (outcomes.includes(stretches[i - 1]?.outcome)) found[found.length - 1].to = stretch.to;
    else found.push({ ...stretch });
  }
  return found;
}

export function sentence(label: string, stretches: Stretch[], ends: (low: number, high: number) => [string, string]): string {
  const where = (...outcomes: number[]): string => {
    const parts = joined(stretches, outcomes).map(({ from, to }) => {
      const [low, high] = ends(from, to);
      return low === high ? low : say("range.between", { low, high });
    });
    if (parts.length > MAX_LISTED) parts.splice(MAX_LISTED - 1, Infinity, say("break_even.more", { count: parts.length - MAX_LISTED + 1 }));
    return parts.join(say("break_even.or"));
  };
  const [low, high] = ends(stretches[0].from, stretches[stretches.length - 1].to);
  const [holds, partly, unknown] = [where(HOLDS), where(PARTLY), where(UNKNOWN)];
  let key = "break_even.nowhere";
  if (holds && stretches.length === 1) key = "break_even.everywhere";
  else if (partly && stretches.length === 1) key = "break_even.partly_everywhere";
  else if (holds) key = partly ? "break_even.holds_and_partly" : "break_even.holds";
  else if (partly) key = "break_even.only_partly";
  const said = say(key, { label, low, high, where: holds || partly, either: where(HOLDS, PARTLY) });
  return unknown ? `${said} ${say("break_even.unknown", { where: unknown })}` : said;
}

export function shading(s: Slider, stretches: Stretch[]): string {
  const stops = stretches.map(({ to, outcome }, i) => {
    const end = stretches[i + 1] ? (shareOf(s, to) + shareOf(s, stretches[i + 1].from)) / 2 : 1;
    return `${outcome === HOLDS ? "var(--holds)" : outcome === PARTLY ? "var(--partly)" : "#0000"} 0 ${Math.round(end * 1000) / 10}%`;
  });
  return `linear-gradient(90deg,${stops})`;
}
