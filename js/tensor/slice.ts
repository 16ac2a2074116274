import { checkNoKeywords } from '../runtime/checks';
import { refuse } from '../runtime/errors';
import type { Tensor } from './tensor';

export type SliceEnd = number | bigint | Tensor | null;

/** Python's `start:stop:step`, as made by `slice`. */
export class Slice {
  constructor(
    /** The first index, or `null` for the start. */
    readonly start: SliceEnd,
    /** The index to stop before, or `null` for the end. */
    readonly stop: SliceEnd,
    /** The distance between indices, or `null` for 1. */
    readonly step: SliceEnd,
  ) {}
}

/** `start:stop:step` as a subscript item, for ends that are computed. `null` leaves an end open. */
export function slice(start: SliceEnd, stop: SliceEnd, step?: SliceEnd): Slice;
/** `:`, which takes a whole dim. */
export function slice(): Slice;
export function slice(start?: SliceEnd, stop?: SliceEnd, step?: SliceEnd): Slice {
  checkNoKeywords('slice', arguments, 3);
  if (arguments.length === 1)
    refuse('argument', 'slice', "one argument is ambiguous; write slice(null, n) for ':n', or slice(n, null) for 'n:'");
  if (arguments.length > 1 && (start === undefined || stop === undefined)) {
    const end = start === undefined ? 'start' : 'stop';
    refuse('argument', 'slice', `${end} is undefined, as list[-1] is in JavaScript; write null for an open end`);
  }
  return new Slice(start ?? null, stop ?? null, step ?? null);
}
