// The twin of value.go. A truth is 0 or 1, a record is an array, and whatever is missing is NaN.

export type Value = number | string | Value[];

export const isMissing = (v: Value): boolean => Number.isNaN(v);

/** What stops an evaluation. Its message is the cause, for the reader. */
export class Failure extends Error {}

export function fail(cause: string): never {
  throw new Failure(cause);
}
