// Loads the site's text, and indexes it a little at a time so that the tab never freezes.

import type { Page, SearchIndex } from "./search-index";

declare global {
  interface Window {
    blackboardSearchPages?: Page[];
  }
}

const sliceMilliseconds = 12;

/** Runs the index script and adds its pages, calling onProgress each time it lets the tab work. */
export async function fill(index: SearchIndex, url: string, onProgress: () => void): Promise<void> {
  const pages = await loadPages(url);
  let deadline = performance.now() + sliceMilliseconds;
  for (const page of pages) {
    if (performance.now() > deadline) {
      onProgress();
      await nextTask();
      deadline = performance.now() + sliceMilliseconds;
    }
    index.add(page);
  }
}

function loadPages(url: string): Promise<Page[]> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = url;
    script.onload = script.onerror = () => {
      const pages = window.blackboardSearchPages;
      delete window.blackboardSearchPages;
      script.remove();
      if (pages) resolve(pages);
      else reject(new Error(`${url} gave no search index`));
    };
    document.head.append(script);
  });
}

/** Waits on a message, since browsers delay repeated timers. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
