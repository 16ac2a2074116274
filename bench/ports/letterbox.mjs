// What the other libraries' image ports need to know, as examples/ports/image.mjs has it.
export const MEAN = [123.675, 116.28, 103.53];
export const STD = [58.395, 57.12, 57.375];
export const GREY = 114;

/** The resized height and width, and the borders before and after each. */
export function letterboxOf(width, height, side) {
  const size = [height, width].map((length) => Math.floor((length * side) / Math.max(width, height)));
  const before = size.map((length) => (side - length) >> 1);
  return { size, before, after: size.map((length, i) => side - length - before[i]) };
}
