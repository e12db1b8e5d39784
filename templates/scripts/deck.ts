// Keys, buttons and full screen for the deck. The browser itself does the swiping.

import { all, hasModifier, onClick, one, replaceAddress, setText } from "./dom";
import { visit } from "./visit";

const KEYS: Record<string, number> = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1, Home: -Infinity, End: Infinity };

const deck = one(".deck") as HTMLElement;
const slides = all(".slide");
let current = Math.max(
  0,
  slides.findIndex((slide) => `#${slide.id}` === location.hash),
);

const showCount = (): void => setText(one(".deck-count"), `${current + 1} / ${slides.length}`);

function arrive(index: number): void {
  if (index === current || !slides[index]) return;
  current = index;
  showCount();
  replaceAddress(`#${slides[index].id}`);
}

function step(by: number): void {
  arrive(Math.min(Math.max(current + by, 0), slides.length - 1));
  deck.scrollLeft = current * deck.clientWidth;
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else deck.requestFullscreen?.();
}

deck.addEventListener("scroll", () => arrive(Math.round(deck.scrollLeft / deck.clientWidth)), visit);

function onKey(event: KeyboardEvent): void {
  if (hasModifier(event) || (event.key === " " && event.target instanceof HTMLButtonElement)) return;
  if (event.key === "f") toggleFullScreen();
  if (!KEYS[event.key]) return;
  event.preventDefault();
  step(KEYS[event.key]);
}

addEventListener("keydown", onKey, visit);
onClick("[data-step]", (button) => step(+(button.dataset.step ?? 0)));
onClick("[data-action=full-screen]", toggleFullScreen);
if (!document.fullscreenEnabled) one("[data-action=full-screen]")?.remove();
showCount();
