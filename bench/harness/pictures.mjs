// Values for `custom` that look like pictures. Noise alone would give a median or an edge detector the wrong work.

/** Smooth, from -3 to 3. */
const waves = (x, y) => Math.sin(x / 23 + 2 * Math.sin(y / 41)) + Math.sin(y / 17 + x / 97) + Math.sin((x + y) / 59);

/** Shaded regions with sharp edges, and some grain. */
export const photo = (width, channels) => (random, i) => {
  const pixel = Math.floor(i / channels);
  const level = waves((pixel % width) + 5 * (i % channels), Math.floor(pixel / width));
  return 110 + 15 * level + 35 * (Math.floor(1.5 * level) & 1) + 16 * random();
};

/** A mask of about a hundred blobs at 720p. */
export const blobs = (width) => (_, i) => (waves(i % width, Math.floor(i / width)) > 0.8 ? 255 : 0);

/** A mask of one square spiral, a pixel wide. */
export const spiral = (height, width) => (_, i) => {
  const [x, y] = [i % width, Math.floor(i / width)];
  const ring = Math.min(x, y, width - 1 - x, height - 1 - y);
  return (ring % 2 === 0) === !(x === ring && y === ring + 1) ? 255 : 0;
};
