// CLIP's preprocessing, bit for bit: Pillow's bicubic resize, a centre crop, and normalisation. The original is clip.py.
import * as sw from 'stridewise';
import * as pillow from 'stridewise/pillow';
import { centerCrop, normalize } from 'stridewise/vision';

const MEAN = [0.48145466, 0.4578275, 0.40821073];
const STD = [0.26862954, 0.26130258, 0.27577711];

/** Takes the bytes of an ImageData, and returns a Float32Array of `[3, side, side]`. */
export function preprocess(rgba, width, height, side = 224) {
  const image = pillow.convert(sw.tensor(rgba).view(height, width, 4), 'RGB');
  // On a PIL image, torchvision's Resize is Pillow's. It gives the shorter side that size, and rounds the other down.
  const size = [width, height].map((length) => Math.floor((side * length) / Math.min(width, height)));
  const resized = pillow.resize(image, size, pillow.BICUBIC);
  return normalize(centerCrop(resized.permute(2, 0, 1), side).div(255), MEAN, STD).toTypedArray();
}
