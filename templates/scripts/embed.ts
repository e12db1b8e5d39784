// Opened by itself, a chart's page offers the HTML that embeds it.

import { one, setAttributes } from "./dom";
import { visit } from "./visit";

const label = one(".embed-code");
const box = one<HTMLInputElement>(".embed-code input");

if (label && box && window.self === window.top) {
  const write = (): void => {
    const frame = document.createElement("iframe");
    const height = (one("main")?.offsetHeight ?? 0) - label.offsetHeight + 1; // offsets are rounded
    setAttributes(frame, { src: location.href, title: document.title, width: 704, height, style: "border:0;max-width:100%" });
    box.value = frame.outerHTML;
  };
  box.addEventListener("focus", write, visit);
  box.addEventListener("focus", () => box.select(), visit);
  write();
  label.hidden = false;
}
