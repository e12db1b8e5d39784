// Filters an episode's moments or the site's claims, and keeps the filter in the address.

import { say } from "../../engine/locale";
import { all, loadScript, one, replaceAddress, setText } from "./dom";
import { visit } from "./visit";

/** The HTML of every row of a paged list, with links from the site's root. */
declare const blackboardRows: string;

const form = one<HTMLFormElement>(".filter");
const list = one("[data-filtered]");

async function showEveryRow(source: string, into: HTMLElement): Promise<void> {
  await loadScript(source);
  into.innerHTML = blackboardRows;
  for (const link of all("a", into)) link.setAttribute("href", `${document.body.dataset.root}${link.getAttribute("href")}`);
  one(".pager")?.remove();
}

function start(form: HTMLFormElement, list: HTMLElement): void {
  let complete: Promise<void> | undefined;
  const apply = async (): Promise<void> => {
    const wanted = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
    const address = new URL(location.href);
    for (const [name, value] of wanted) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    replaceAddress(address);
    if (form.dataset.all) complete ??= showEveryRow(form.dataset.all, list).catch(() => {}); // this page's rows can still be filtered
    await complete;
    for (const item of all("[data-item]")) {
      const has = ([name, value]: string[]): boolean =>
        !value || (name === "verdict" ? !!item.dataset.outcomes?.split(" ").includes(value) : item.dataset[name] === value);
      item.hidden = !wanted.every(has);
    }
    const count = all("[data-item]:not([hidden])", list).length;
    setText(one("[role=status]", form), say("filter.showing", { count, total: list.children.length }));
  };
  one("fieldset", form)?.removeAttribute("disabled");
  form.addEventListener("change", apply, visit);
  const linked = new URLSearchParams(location.search);
  for (const option of all<HTMLOptionElement | HTMLInputElement>("option,input", form)) {
    const name = option.closest("[name]")?.getAttribute("name") ?? "";
    if (linked.get(name) === option.value) Object.assign(option, { selected: true, checked: true });
  }
  if ([...new FormData(form).values()].some(Boolean)) apply();
}

if (form && list) start(form, list);
