// Loads the site's text, indexes it a little at a time, and answers queries from what it has so far.

import MiniSearch from "../third_party/minisearch/minisearch.js";
import { eachTerm, isUnspaced, queryTerms } from "./search-words";

/** A page, as SearchIndex in site/internal/publish writes it. */
export interface Page {
  path: string;
  title: string;
  /** Its claim, summary, quote, speaker, tags and findings, a line each. */
  about: string;
  text: string;
}

export interface Hit {
  page: Page;
  /** The page's terms that matched. */
  terms: string[];
}

declare global {
  interface Window {
    blackboardSearchPages?: Page[];
  }
}

const sliceMilliseconds = 12;
const maxQueryLength = 200;

export class SearchIndex {
  private pages: Page[] = [];
  private readonly engine = new MiniSearch<Page & { id: number }>({
    fields: ["title", "about", "text"],
    tokenize(text) {
      const terms: string[] = [];
      eachTerm(text, (term) => terms.push(term));
      return terms;
    },
    processTerm: (term) => term,
  });

  /** Runs the index script and indexes its pages, calling onProgress each time it lets the tab work. */
  async load(url: string, onProgress: () => void): Promise<void> {
    this.pages = await loadPages(url);
    let deadline = 0;
    for (const [id, page] of this.pages.entries()) {
      if (performance.now() > deadline) {
        onProgress();
        await nextTask();
        deadline = performance.now() + sliceMilliseconds;
      }
      this.engine.add({ id, ...page });
    }
  }

  /** Returns the pages that have every term, the best first. It allows for typos only if there are none. */
  find(query: string): Hit[] {
    const terms = queryTerms(query.slice(0, maxQueryLength));
    const exact = this.search(terms, () => false);
    return exact.length > 0 ? exact : this.search(terms, allowedTypos);
  }

  private search(terms: string[], fuzzy: (term: string) => number | false): Hit[] {
    const results = this.engine.search("", {
      tokenize: () => terms,
      boost: { title: 6, about: 2 },
      combineWith: "AND",
      // The reader may be part of the way through the last word, however short it is.
      prefix: (term, position) => position === terms.length - 1 || term.length > 2 || isUnspaced(term),
      fuzzy,
    });
    return results.flatMap(({ id, terms }) => {
      const page = this.pages[id];
      return page ? [{ page, terms }] : [];
    });
  }
}

/** A number that is one digit off is another number, not a typo. */
function allowedTypos(term: string): number | false {
  if (term.length < 4 || /\d/.test(term) || isUnspaced(term)) return false;
  return term.length < 7 ? 1 : 2;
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
