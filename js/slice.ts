export type SliceEnd = number | bigint | null | undefined;

/** Python's `start:stop:step`, as made by `slice`. */
export class Slice {
  constructor(
    readonly start: SliceEnd,
    readonly stop: SliceEnd,
    readonly step: SliceEnd,
  ) {}
}

/** `start:stop:step` as a subscript item, for ends that are computed. `null` leaves an end open. */
export function slice(start?: SliceEnd, stop?: SliceEnd, step?: SliceEnd): Slice {
  return new Slice(start, stop, step);
}
