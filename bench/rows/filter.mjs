// The filters of stridewise/cv. `torch` is native OpenCV.
import * as cv from '../../dist/cv.mjs';
import { blobs, photo } from '../harness/pictures.mjs';

const native = (code, setUp = '') => `x = x.numpy()\n${setUp}\n---\n${code}`;

export default ({ size, custom, floats }) => {
  const [height, width] = [size(720), size(1280)];
  const rgb = { x: custom([height, width, 3], 'uint8', photo(width, 3)) };
  const grey = { x: custom([height, width], 'uint8', photo(width, 1)) };
  const mask = { x: custom([height, width], 'uint8', blobs(width)) };
  const map = { x: floats([height, width]) };

  const gaussian = (inputs, side, sigma) => ({
    inputs,
    sw: ({ x }) => cv.GaussianBlur(x, [side, side], sigma),
    opencv: ({ x, dst }, js) => js.GaussianBlur(x, dst, new js.Size(side, side), sigma),
    torch: native(`cv2.GaussianBlur(x, (${side}, ${side}), ${sigma})`),
  });
  const box = (inputs, side) => ({
    inputs,
    sw: ({ x }) => cv.blur(x, [side, side]),
    opencv: ({ x, dst }, js) => js.blur(x, dst, new js.Size(side, side)),
    torch: native(`cv2.blur(x, (${side}, ${side}))`),
  });
  const median = (inputs, side) => ({
    inputs,
    sw: ({ x }) => cv.medianBlur(x, side),
    opencv: ({ x, dst }, js) => js.medianBlur(x, dst, side),
    torch: native(`cv2.medianBlur(x, ${side})`),
  });
  const canny = (inputs) => ({
    inputs,
    sw: ({ x }) => cv.Canny(x, 50, 150),
    opencv: ({ x, dst }, js) => js.Canny(x, dst, 50, 150),
    torch: native('cv2.Canny(x, 50, 150)'),
  });
  const morph = (inputs, op, shape, side) => {
    const entries = cv.getStructuringElement(shape, [side, side]).toTypedArray();
    return {
      inputs: { ...inputs, kernel: custom([side, side], 'uint8', (_, i) => entries[i]) },
      sw: ({ x, kernel }) => cv.morphologyEx(x, op, kernel),
      opencv: ({ x, kernel, dst }, js) => js.morphologyEx(x, dst, op, kernel),
      torch: native(`cv2.morphologyEx(x, ${op}, kernel)`, 'kernel = kernel.numpy()'),
    };
  };
  const border = (type) => ({
    inputs: rgb,
    sw: ({ x }) => cv.copyMakeBorder(x, 140, 140, 16, 16, type),
    opencv: ({ x, dst }, js) => js.copyMakeBorder(x, dst, 140, 140, 16, 16, type),
    torch: native(`cv2.copyMakeBorder(x, 140, 140, 16, 16, ${type})`),
  });

  return {
    'copyMakeBorder, constant': border(cv.BORDER_CONSTANT),
    'copyMakeBorder, reflected': border(cv.BORDER_REFLECT_101),
    'GaussianBlur 3, RGB': gaussian(rgb, 3, 0),
    'GaussianBlur 5, grey': gaussian(grey, 5, 0),
    'GaussianBlur 7, RGB': gaussian(rgb, 7, 0),
    'GaussianBlur of sigma 5, RGB': gaussian(rgb, 0, 5),
    'GaussianBlur 11, float32': gaussian(map, 11, 0),
    'blur 5, RGB': box(rgb, 5),
    'blur 31, RGB': box(rgb, 31),
    'blur 15, float32': box(map, 15),
    'medianBlur 3, RGB': median(rgb, 3),
    'medianBlur 5, grey': median(grey, 5),
    'medianBlur 7, grey': median(grey, 7),
    'medianBlur 21, grey': median(grey, 21),
    'Canny, grey': canny(grey),
    'Canny, RGB': canny(rgb),
    'dilate by a square of 3': morph(mask, cv.MORPH_DILATE, cv.MORPH_RECT, 3),
    'dilate by an ellipse of 13': morph(mask, cv.MORPH_DILATE, cv.MORPH_ELLIPSE, 13),
    'erode by a square of 101': morph(mask, cv.MORPH_ERODE, cv.MORPH_RECT, 101),
    'erode by a cross of 5, float32': morph(map, cv.MORPH_ERODE, cv.MORPH_CROSS, 5),
    'close by a square of 15': morph(mask, cv.MORPH_CLOSE, cv.MORPH_RECT, 15),
  };
};
