// What the descriptions of all charts share.

import { say } from "../../../engine/locale";
import type { Data } from "../sample/data";
import { type Design, valueText } from "./design";

const MOST_LISTED = 12;

/** A list within a description. */
export function listed(all: string[]): string {
  const items = all.slice(0, MOST_LISTED).join(say("chart.list.separator"));
  return all.length > MOST_LISTED ? say("chart.list.cut", { items, count: all.length - MOST_LISTED }) : items;
}

export function describeGuides(design: Design, data: Data): string[] {
  const guides = (data.guides ?? []).map(({ axis, at, to, label }) => {
    const text = (value: number): string => {
      const name = data[axis].names?.[Math.round(value)];
      return name === undefined || Number.isInteger(value)
        ? valueText(design[axis], data[axis], value)
        : say("chart.guide.about", { name });
    };
    const name = label || say("chart.guide.unlabelled");
    return to === undefined
      ? say("chart.guide.at", { name, at: text(at) })
      : say("chart.guide.between", { name, from: text(at), to: text(to) });
  });
  return guides.length ? [say("chart.guide.all", { guides: listed(guides) })] : [];
}
