// The twin of value.go. A truth is 0 or 1, a record is an array, and whatever is missing is NaN.

declare global {
  /** False in the bundle for a page that has no loops, dates, hexadecimal or rarer built-ins. Sheet.IsBasic says which. */
  const ALL_BUILTINS: boolean;
}

export type Value = number | string | Value[];

export const isMissing = (v: Value): boolean => Number.isNaN(v);

/** What stops an evaluation. It is no Error, since draws and searches can't afford a stack trace for each. */
export class Failure {
  /** The message is the cause, for the reader. */
  constructor(readonly message: string) {}
}

export function fail(cause: string): never {
  throw new Failure(cause);
}
