// What the build runs in goja: a drawing in; two SVGs and a description out, a line each.

import "../../grids";
import type { Data } from "../sample/data";
import { kindOf } from "./kinds";
import type { Look, Plotter } from "./look";
import { Scene } from "./scene";

const ID_PREFIX = "_figure_";

let plotter: Plotter | undefined;

function picture(look: Look, data: Data, name: string, width: number, height: number): string {
  const scene = new Scene(look, data, width, height);
  kindOf(look).draw(scene);
  let plotted = "";
  if (scene.option) {
    // The grid is placed in pixels, so one canvas does for both sizes.
    plotter ??= echarts.init(null, null, { renderer: "svg", ssr: true, width: 680, height: 380 });
    plotter.setOption({ ...look.option, tooltip: undefined, ...scene.option }, true);
    plotted = plotter.renderToSVGString();
  }
  return scene.picture(`class="${name}" aria-hidden="true"`, ID_PREFIX + name, plotted);
}

function call(drawing: string): string {
  const { look, data }: { look: Look; data: Data } = JSON.parse(drawing);
  return [picture(look, data, "wide", 680, 380), picture(look, data, "narrow", 350, 300), kindOf(look).describe(look, data)].join("\n");
}

Object.assign(globalThis, { call });
