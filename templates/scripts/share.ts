// The reader's inputs in the address, and the bar that says when they aren't the author's.

import { linkText, parseLink } from "../../engine/input";
import { all, onClick, one, replaceAddress, setText } from "./dom";
import { afterUpdate, inputs, onStart, requestUpdate, startOf, state, whenStill } from "./page";

const MESSAGE_MS = 8000;

let message = "";
let messageTimer = 0;
/** What was wrong with the link. It stays until the reader changes something. */
let complaint = "";

function showNotice(): void {
  const { size } = state.chosen;
  const parts = [
    size && `Your numbers, not the author’s: ${size} changed.`,
    state.cause && `A dash means: ${state.cause}.`,
    state.loss,
    complaint,
    message,
  ];
  setText(one(".notice p"), parts.filter(Boolean).join(" "));
}

export function announce(text: string): void {
  message = text;
  showNotice();
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => announce(""), MESSAGE_MS);
}

/** Other parameters, such as a newsletter's, stay as they are. */
function withState(address: string): string {
  const url = new URL(address);
  for (const input of inputs.values()) {
    const value = state.chosen.get(input);
    if (value === undefined) url.searchParams.delete(input.name);
    else url.searchParams.set(input.name, linkText(input, value));
  }
  return url.href;
}

function writeAddress(): void {
  replaceAddress(withState(location.href));
  for (const link of all<HTMLAnchorElement>("[data-with-state],.embed-link")) link.href = withState(link.href);
}

function readAddress(): void {
  const ignored = new Set<string>();
  for (const [name, text] of new URLSearchParams(location.search)) {
    const input = inputs.get(name);
    if (!input) continue;
    const value = parseLink(input, text);
    if (Number.isNaN(value) || one<HTMLSelectElement>(`[data-input="${name}"] select`)?.options[value].disabled) ignored.add(name);
    else if (value !== startOf(input)) state.chosen.set(input, value);
  }
  if (ignored.size) complaint = `The link’s value for ${[...ignored].join(", ")} is invalid, and was ignored.`;
  showNotice();
}

async function copyLink(): Promise<void> {
  writeAddress();
  try {
    await navigator.clipboard.writeText(withState(location.href));
    announce("Link copied.");
  } catch {
    announce("Copy the link from the address bar.");
  }
}

onStart(() => {
  readAddress();
  onClick("[data-action=copy]", copyLink);
  onClick("[data-action=reset]", () => {
    state.chosen.clear();
    message = "";
    requestUpdate();
  });
});

afterUpdate(() => {
  if (state.touched) complaint = "";
  showNotice();
});

// Browsers limit how often the address may change, and a drag or a held key would pass that.
whenStill(function* () {
  writeAddress();
  yield;
});
