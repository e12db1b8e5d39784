// Splits text into the terms that search compares, alike for pages, queries and excerpts.

// Scripts that don't part words with spaces, and Korean, which attaches particles to them.
const unspaced = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("")
  .concat("ーｰ");
const startsUnspaced = new RegExp(`^[${unspaced}]`, "u");
const word = `(?:[a-zA-Z0-9]|(?![${unspaced}])[\\p{L}\\p{M}\\p{N}])+`;
const groupedNumber = "\\d{1,3}(?:,\\d{3})+(?!\\d)";
const runs = new RegExp(`${groupedNumber}|${word}|((?:(?=[\\p{L}\\p{N}])[${unspaced}][\\p{M}ﾞﾟ]*)+)`, "gu");
const characters = /.[\p{M}ﾞﾟ]*/gu;
const plain = /^[a-z0-9]+$/;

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

/**
 * Visits each term of a text, with its span. Unspaced text gives a term for each character, joined
 * to the next if there is one, so that any part of it can be found, and one character as a prefix.
 */
export function eachTerm(text: string, visit: (term: string, start: number, end: number) => void): void {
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

/** Returns a query's terms, without the last character of an unspaced run, which its pair covers. */
export function queryTerms(query: string): string[] {
  const terms = new Set<string>();
  let covered = 0;
  eachTerm(query, (term, _, end) => {
    if (term && end > covered) terms.add(term);
    covered = end;
  });
  return [...terms];
}
