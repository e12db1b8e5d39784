// Keys, buttons and full screen for the deck. The browser itself does the swiping.

import { all, closest, hasModifier, onClick, one, replaceAddress, setText } from "./dom";
import { visit } from "./visit";

const KEYS: Record<string, number> = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity };

const deck = one(".deck") as HTMLElement;
const slides = all(".slide");
let current = 0;
/** The deck's width when it was last scrolled to a slide. */
let width = 0;

/** The other slides are inert, or Tab would scroll to their links. */
function showCurrent(): void {
  setText(one(".deck-count"), `${current + 1} / ${slides.length}`);
  for (const [index, slide] of slides.entries()) slide.inert = index !== current;
  if (!closest(document.activeElement, ".deck-bar button")) slides[current]?.focus({ preventScroll: true });
}

function scrollToCurrent(): void {
  width = deck.clientWidth;
  deck.scrollLeft = current * deck.getBoundingClientRect().width;
}

function arrive(index: number): void {
  if (index === current || !slides[index]) return;
  current = index;
  showCurrent();
  replaceAddress(`#${slides[index].id}`);
}

function step(by: number): void {
  arrive(Math.min(Math.max(current + by, 0), slides.length - 1));
  scrollToCurrent();
}

/** A browser doesn't scroll the deck to its fragment after a reload, or Back. */
function followAddress(): void {
  const named = slides.findIndex((slide) => `#${slide.id}` === location.hash);
  current = Math.max(0, named);
  showCurrent();
  scrollToCurrent();
}

/** Turning a phone scrolls the deck too, and that is no swipe. */
function followSwipe(): void {
  if (deck.clientWidth === width) arrive(Math.round(deck.scrollLeft / width));
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else deck.requestFullscreen?.();
}

function onKey(event: KeyboardEvent): void {
  if (hasModifier(event) || (event.key === " " && event.target instanceof HTMLButtonElement)) return;
  if (event.key === "f") toggleFullScreen();
  if (!KEYS[event.key]) return;
  event.preventDefault();
  step(KEYS[event.key]);
}

const size = new ResizeObserver(scrollToCurrent);
size.observe(deck);
visit.signal.addEventListener("abort", () => size.disconnect());
deck.addEventListener("scroll", followSwipe, visit);
addEventListener("hashchange", followAddress, visit);
addEventListener("keydown", onKey, visit);
onClick("[data-step]", (button) => step(+(button.dataset.step ?? 0)));
onClick("[data-action=full-screen]", toggleFullScreen);
if (!document.fullscreenEnabled) one("[data-action=full-screen]")?.remove();
for (const slide of slides) slide.tabIndex = -1;
followAddress();
