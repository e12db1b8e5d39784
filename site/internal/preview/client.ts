// Keeps a previewed page up to date. The reader's inputs are in the query string, so they outlast a morph or a reload.

import { morph } from "./morph";
import { type Problem, showErrors } from "./overlay";

/** The twin of status in live.go. */
interface Status {
  version: string;
  html?: string;
  errors: Problem[];
}

const scrollKey = "blackboard-preview-scroll";
const retryMs = 1000;
let version = document.currentScript?.dataset.preview ?? "";
/** Statuses are shown one at a time. */
let shown = Promise.resolve();

function connect(): void {
  const query = new URLSearchParams({ page: decodedPath(), version });
  const socket = new WebSocket(`ws://${location.host}/.preview/socket?${query}`);
  socket.onclose = () => setTimeout(connect, retryMs);
  socket.onmessage = (event: MessageEvent<string>) => {
    shown = shown.then(() => show(JSON.parse(event.data)));
  };
}

async function show(status: Status): Promise<void> {
  showErrors(status.errors);
  if (status.errors.length > 0 || status.version === version) return;
  if (status.html && (await morph(status.html).catch(() => false))) version = status.version;
  else await reload();
}

function decodedPath(): string {
  try {
    return decodeURIComponent(location.pathname);
  } catch {
    return location.pathname; // a stray % stands for itself
  }
}

// Browsers restore the position too, but some jump to the address's #fragment instead, or scroll there slowly.
// It never settles, so that no later status is shown in a page that is leaving.
function reload(): Promise<never> {
  try {
    sessionStorage.setItem(scrollKey, String(scrollY));
  } finally {
    location.reload();
  }
  return new Promise(() => {});
}

function restoreScroll(): void {
  const top = sessionStorage.getItem(scrollKey);
  if (top === null) return;
  sessionStorage.removeItem(scrollKey);
  const restore = () => scrollTo({ top: Number(top), behavior: "instant" });
  restore();
  addEventListener("load", restore); // images may have moved the page
}

addEventListener("DOMContentLoaded", () => {
  connect();
  restoreScroll();
});
