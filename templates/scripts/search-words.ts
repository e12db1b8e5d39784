// Splits text into the terms that search compares, alike for pages, queries and excerpts.

// Scripts that don't part words with spaces, and Korean, which attaches particles to them.
const unspaced = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("")
  .concat("ーｰ");
const startsUnspaced = new RegExp(`^[${unspaced}]`, "u");
const word = `(?:[a-zA-Z0-9]|(?![${unspaced}])[\\p{L}\\p{M}\\p{N}])+`;
const number = "(?:\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.\\d+)?";
const runs = new RegExp(`${number}|${word}|((?:(?=[\\p{L}\\p{N}])[${unspaced}][\\p{M}ﾞﾟ]*)+)`, "gu");
const characters = /.[\p{M}ﾞﾟ]*/gu;
const plain = /^[a-z0-9]+$/;
const hyphen = /^[-‐‑–]$/;
const hyphensInWords = /(?<=\p{L})[-‐‑–](?=[\p{L}\d])/gu;

// Accents, the vowel points of Hebrew and Arabic, and the commas of a number.
const ignored = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|,/g;

// Letters that Unicode doesn't take apart.
const respelled: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

function fold(text: string): string {
  const lower = text.toLowerCase();
  if (plain.test(lower)) return lower;
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ignored, "")
    .replace(/[ßæœøłđıς]/g, (letter) => respelled[letter] ?? letter)
    .normalize("NFC");
}

export function isUnspaced(term: string): boolean {
  return startsUnspaced.test(term);
}

export const isNumber = (term: string): boolean => /^[\d.]+$/.test(term);

const isUnit = (term: string): boolean => /^\p{L}/u.test(term) && !isUnspaced(term);

type Visitor = (term: string, start: number, end: number) => void;

/**
 * Visits each word and number of a text, with its span. Unspaced text gives a term for each character,
 * joined to the next if there is one, so that any part of it can be found, and one character as a prefix.
 */
function eachWord(text: string, visit: Visitor): void {
  for (const run of text.matchAll(runs)) {
    let start = run.index;
    if (run[1] === undefined) {
      visit(fold(run[0]), start, start + run[0].length);
      continue;
    }
    const parts = run[0].match(characters) ?? [];
    parts.forEach((part, i) => {
      const pair = part + (parts[i + 1] ?? "");
      visit(fold(pair), start, start + pair.length);
      start += part.length;
    });
  }
}

/** Whether a reader might type two terms as one: "20 ms" as 20ms, or "over-training" as overtraining. */
function mayBeJoined(first: string, gap: string, second: string): boolean {
  if (isNumber(first)) return isUnit(second) && (hyphen.test(gap) || /^[^\S\n]?$/.test(gap));
  return hyphen.test(gap) && !isUnspaced(first) && !isUnspaced(second);
}

/** Visits each word of a page's text, and after it, any pair that it ends. */
export function eachTerm(text: string, visit: Visitor): void {
  let last = { term: "", start: 0, end: 0 };
  eachWord(text, (term, start, end) => {
    visit(term, start, end);
    if (last.term && mayBeJoined(last.term, text.slice(last.end, start), term)) visit(last.term + term, last.start, end);
    last = { term, start, end };
  });
}

/** Cuts a text at the spaces that no term spans. */
export const spellingsOf = (text: string): string[] => text.replace(/(\d) /g, "$1\u00a0").split(" ");

/** Returns a query's terms, without the last character of an unspaced run, which its pair covers. */
function queryTerms(query: string): string[] {
  const terms: string[] = [];
  let covered = 0;
  eachWord(query, (term, start, end) => {
    const endsAmount = start === covered && isNumber(terms.at(-1) ?? "") && isUnit(term);
    // The x of 1000x is a sign, which a page may write as × or "times".
    if (endsAmount) terms.push(terms.pop() + (term === "x" ? "" : term));
    else if (term && end > covered) terms.push(term);
    covered = end;
  });
  return [...new Set(terms)];
}

/** Returns the terms of a query as it was typed, and also with its hyphens closed up if it has any. */
export function readingsOf(query: string): string[][] {
  return [...new Set([query, query.replace(hyphensInWords, "")])].map(queryTerms);
}
