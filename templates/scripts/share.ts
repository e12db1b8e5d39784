// The reader's inputs in the address, and the bar that says when they aren't the author's.

import { linkText, parseLink } from "../../engine/input";
import { say } from "../../engine/locale";
import { all, onClick, one, replaceAddress, setText } from "./dom";
import { type Page, startOf } from "./page";

const MESSAGE_MS = 8000;

/** Other parameters, such as a newsletter's, stay as they are. */
function withInputs(page: Page, address: string): string {
  const url = new URL(address);
  for (const input of page.inputs.values()) {
    const value = page.chosen.get(input);
    if (value === undefined) url.searchParams.delete(input.name);
    else url.searchParams.set(input.name, linkText(input, value));
  }
  return url.href;
}

function writeAddress(page: Page): void {
  replaceAddress(withInputs(page, location.href));
  for (const link of all<HTMLAnchorElement>("[data-with-state],.embed-link", page.root)) link.href = withInputs(page, link.href);
}

/** Returns what was wrong with the address, if anything. */
function readAddress(page: Page): string {
  const ignored = new Set<string>();
  for (const [name, text] of new URLSearchParams(location.search)) {
    const input = page.inputs.get(name);
    if (!input) continue;
    const value = parseLink(input, text);
    const choice = one<HTMLSelectElement>(`[data-input="${name}"] select`, page.root);
    if (Number.isNaN(value) || choice?.options[value].disabled) ignored.add(name);
    else if (value !== startOf(input) || input.follows) page.chosen.set(input, value);
  }
  return ignored.size ? say("notice.bad_link", { names: [...ignored].join(", ") }) : "";
}

/** Returns a function that shows a message in the bar for a while. */
export function startSharing(page: Page): (text: string) => void {
  const complaint = readAddress(page);
  let message = "";
  let timer = 0;

  function showNotice(): void {
    const parts = [
      page.chosen.size && say("notice.changed", { count: page.chosen.size }),
      page.cause && say("notice.dash", { cause: page.cause }),
      page.loss,
      !page.touched && complaint,
      message,
    ];
    setText(one(".notice p", page.root), parts.filter(Boolean).join(" "));
  }

  function announce(text: string): void {
    message = text;
    showNotice();
    clearTimeout(timer);
    if (text) timer = setTimeout(() => announce(""), MESSAGE_MS);
  }

  async function copyLink(): Promise<void> {
    writeAddress(page);
    try {
      await navigator.clipboard.writeText(withInputs(page, location.href));
      announce(say("notice.copied"));
    } catch {
      announce(say("notice.copy_by_hand"));
    }
  }

  function reset(): void {
    page.chosen.clear();
    message = "";
    page.requestUpdate();
  }

  showNotice();
  onClick("[data-action=copy]", copyLink, page.root, page);
  onClick("[data-action=reset]", reset, page.root, page);
  page.afterUpdate.push(showNotice);
  // Browsers limit how often the address may change, and a drag or a held key would pass that.
  page.whenStill.push(function* () {
    writeAddress(page);
    yield;
  });
  page.onDispose(() => {
    clearTimeout(timer);
    if (page.touched) writeAddress(page); // from which the next page starts
  });
  return announce;
}
