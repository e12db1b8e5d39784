// Keeps a previewed page up to date. The reader's inputs are in the query string, so a reload keeps them.

import { type Problem, showErrors } from "./overlay";
import { patch } from "./patch";

/** The twin of status in live.go. */
interface Status {
  version: string;
  html?: string;
  errors: Problem[];
}

const scrollKey = "blackboard-preview-scroll";
const retryMs = 1000;
let version = document.currentScript?.dataset.preview;

function connect(): void {
  const page = encodeURIComponent(decodedPath());
  const socket = new WebSocket(`ws://${location.host}/.preview/socket?page=${page}`);
  socket.onclose = () => setTimeout(connect, retryMs);
  socket.onmessage = (event: MessageEvent<string>) => {
    const status: Status = JSON.parse(event.data);
    showErrors(status.errors);
    if (status.errors.length > 0 || status.version === version) return;
    if (status.html && patch(status.html)) {
      version = status.version;
    } else {
      socket.onmessage = null;
      reload();
    }
  };
}

function decodedPath(): string {
  try {
    return decodeURIComponent(location.pathname);
  } catch {
    return location.pathname; // a stray % stands for itself
  }
}

// Browsers restore the position too, but some jump to the address's #fragment instead, or scroll there slowly.
function reload(): void {
  try {
    sessionStorage.setItem(scrollKey, String(scrollY));
  } finally {
    location.reload();
  }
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
