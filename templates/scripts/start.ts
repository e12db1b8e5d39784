// Mounts the page, once every feature has been imported.

import { type Model, mount } from "./page";
import { visit } from "./visit";

/** What the page's own script sets. If that failed to load, reading this ends ours, and the static page stays. */
declare const blackboardPage: Model;

const page = mount(document.body, blackboardPage);
visit.signal.addEventListener("abort", () => page.dispose());
