// Checks on JavaScript values that never reach the C++.
import { describe, describeForeignTensor, refuse } from './errors';

/** True for object literals of any realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function refuseKeyword(op: string, key: string, known: readonly string[], keywords: object): never {
  const foreign = describeForeignTensor(keywords);
  if (foreign !== undefined) refuse('argument', op, `an argument cannot be ${foreign}`);
  refuse('argument', op, `unknown keyword ${describe(key)}; it takes ${known.join(', ') || 'none'}`);
}

/** The keywords of a call, which may be left out. */
export function checkKeywords<Keywords extends object>(
  op: string,
  keywords: Keywords | undefined,
  known: readonly string[],
): Partial<Keywords> {
  if (keywords === undefined) return {};
  if (!isPlainObject(keywords)) refuse('argument', op, `expected an object of keywords, not ${describe(keywords)}`);
  for (const key in keywords) if (!known.includes(key)) refuseKeyword(op, key, known, keywords);
  return keywords;
}

/**
 * For a function with `count` parameters and no keywords, which would else ignore them. Other extra arguments pass,
 * since `map` and the like add some.
 */
export function checkNoKeywords(op: string, given: IArguments, count: number): void {
  if (given.length <= count) return;
  const last: unknown = given[given.length - 1];
  if (isPlainObject(last)) checkKeywords(op, last, []);
}

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';

const mustBeSynchronous = (op: string) => refuse('argument', op, 'the callback must be synchronous');

export function checkCallback(op: string, fn: unknown): void {
  if (typeof fn !== 'function') refuse('argument', op, `expected a function, not ${describe(fn)}`);
  if ((fn as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] === 'AsyncFunction') mustBeSynchronous(op);
}

export function refuseIfPromise<Result>(op: string, result: Result): Result {
  if (!isPromise(result)) return result;
  // Nobody else will get the promise, so its rejection would end the process.
  result.then(undefined, () => {});
  return mustBeSynchronous(op);
}
