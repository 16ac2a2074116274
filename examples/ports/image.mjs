// Image preparation: RGBA bytes to a letterboxed, normalised NCHW batch. The original is image.py.
import * as sw from 'stridewise';

const MEAN = sw.tensor([123.675, 116.28, 103.53]).view(3, 1, 1);
const STD = sw.tensor([58.395, 57.12, 57.375]).view(3, 1, 1);
const GREY = 114;

/** The bytes of an ImageData as uint8 `[1, 3, height, width]`. */
export function toChannels(rgba, width, height) {
  return sw.tensor(rgba).view(1, height, width, 4).permute(0, 3, 1, 2).get(':', ':3');
}

/** Scales the longer side to `side`. */
export function resize(image, side) {
  const sizes = image.shape.slice(2);
  const size = sizes.map((length) => Math.max(1, Math.floor((length * side) / Math.max(...sizes))));
  return sw.interpolate(image, { size, mode: 'bilinear' });
}

/** Centres the image in a grey square. */
export function letterbox(image, side) {
  const [rows, columns] = image.shape.slice(2).map((length) => side - length);
  const [top, left] = [rows >> 1, columns >> 1];
  return sw.pad(image.contiguous(), [left, columns - left, top, rows - top], { value: GREY });
}

/** float32, standardised by ImageNet's statistics for each channel. */
export function normalize(image) {
  return image.sub(MEAN).div_(STD);
}

/** All four stages. Returns a Float32Array of `[1, 3, side, side]`. */
export function prepareImage(rgba, width, height, side = 640) {
  const image = toChannels(rgba, width, height);
  return normalize(letterbox(resize(image, side), side)).toTypedArray();
}
