// What a page with uncertain inputs needs beyond runtime.ts.

export { DRAW_COUNT, draws, drawWorlds, Sample } from "./internal/eval/draws";
