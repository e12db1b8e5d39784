// What every page has: the theme switch, search on demand, and links that work from a disk.

import { closest, hasModifier, loadScript, makeScrollable, onClick, one, openable, setAttributes } from "./dom";
import { visit } from "./visit";

const root = document.documentElement;
const { search: searchScript, root: siteRoot } = document.body.dataset;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = (): boolean => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);

function showTheme(): void {
  const button = one(".theme-switch");
  if (button) setAttributes(button, { "aria-pressed": isDark() });
}

onClick(".theme-switch", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  showTheme();
  try {
    localStorage.setItem("theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
});
systemIsDark.addEventListener("change", showTheme, visit);
showTheme();

const searchBox = one<HTMLInputElement>(".search input");
const startSearch = (): unknown => one(`script[src="${searchScript}"]`) ?? loadScript(searchScript);
for (const type of ["focus", "input"]) searchBox?.addEventListener(type, startSearch, visit);
if (searchBox && new URLSearchParams(location.search).has("q")) startSearch();
if (document.body.matches(".page-search")) searchBox?.focus();

function searchOnSlash(event: KeyboardEvent): void {
  if (event.key !== "/" || hasModifier(event) || !searchScript || !one(".masthead") || closest(event.target, "input,select,textarea"))
    return;
  event.preventDefault();
  if (searchBox) searchBox.focus();
  else location.href = openable(new URL(`${siteRoot}search/`, location.href).href);
}

function makeOpenable({ target }: Event): void {
  const link = closest(target, "a[href]");
  if (link instanceof HTMLAnchorElement && openable(link.href) !== link.href) link.href = openable(link.href);
}

addEventListener("keydown", searchOnSlash, visit);
addEventListener("click", makeOpenable, visit);

const checkWidths = (): void => makeScrollable();
const size = new ResizeObserver(checkWidths);
size.observe(document.body);
visit.signal.addEventListener("abort", () => size.disconnect());
document.fonts.addEventListener("loadingdone", checkWidths, visit);
root.classList.add("started");
