// Opened by itself, a chart's page offers the HTML that embeds it.

import { one } from "./dom";

const label = one(".embed-code");
const box = one<HTMLInputElement>(".embed-code input");

if (label && box && window.self === window.top) {
  const height = Math.ceil(one("main")?.offsetHeight ?? 600);
  const write = (): void => {
    box.value = Object.assign(document.createElement("iframe"), { src: location.href, title: document.title, width: "704", height }).outerHTML;
  };
  box.addEventListener("focus", () => {
    write();
    box.select();
  });
  write();
  label.hidden = false;
}
