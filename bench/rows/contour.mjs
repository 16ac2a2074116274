// The components, contours and polygons of stridewise/cv. `torch` is native OpenCV.
import * as cv from '../../dist/cv.mjs';
import { blobs, spiral } from '../harness/pictures.mjs';

const native = (code) => `x = x.numpy()\n---\n${code}`;

export default ({ size, custom }) => {
  const [height, width] = [size(720), size(1280)];
  const maskOf = (valueAt) => ({ x: custom([height, width], 'uint8', valueAt) });
  const masks = {
    blobs: maskOf(blobs(width)),
    noise: maskOf((random) => random() < 0.2),
    'a spiral': maskOf(spiral(height, width)),
  };

  const count = size(2000);
  const outlineAt = (_, i) => {
    const angle = (2 * Math.PI * (i >> 1)) / count;
    const radius = Math.min(height, width) * (0.35 + 0.08 * Math.sin(5 * angle) + 0.03 * Math.sin(23 * angle));
    return i % 2 ? height / 2 + radius * Math.sin(angle) : width / 2 + radius * Math.cos(angle);
  };
  const outline = { x: custom([count, 1, 2], 'int32', outlineAt) };

  const components = (inputs) => ({
    inputs,
    sw: ({ x }) => cv.connectedComponentsWithStats(x).slice(1),
    opencv({ x, dst, temp }, js) {
      const results = [dst, temp(new js.Mat()), temp(new js.Mat())];
      js.connectedComponentsWithStats(x, ...results);
      return results;
    },
    torch: native('cv2.connectedComponentsWithStats(x)[1:]'),
  });
  // The answer is the hierarchy and the first contour. OpenCV.js makes no object for the others until it is asked.
  const contours = (inputs, mode, method) => ({
    inputs,
    sw({ x }) {
      const [found, hierarchy] = cv.findContours(x, mode, method);
      return [hierarchy, found[0]];
    },
    opencv({ x, dst, temp }, js) {
      const found = temp(new js.MatVector());
      js.findContours(x, found, dst, mode, method);
      return [dst, temp(found.get(0))];
    },
    torch: native(`found, hierarchy = cv2.findContours(x, ${mode}, ${method})\nhierarchy, found[0]`),
  });
  const forMasks = (name, rowOf) =>
    Object.fromEntries(Object.entries(masks).map(([kind, mask]) => [`${name} of ${kind}`, rowOf(mask)]));
  const bounds = (inputs) => ({
    inputs,
    sw: ({ x }) => cv.boundingRect(x),
    opencv: ({ x }, js) => Object.values(js.boundingRect(x)),
    torch: native('cv2.boundingRect(x)'),
  });

  return {
    ...forMasks('components', components),
    ...forMasks('tree of contours', (mask) => contours(mask, cv.RETR_TREE, cv.CHAIN_APPROX_SIMPLE)),
    'outer contours of blobs, every pixel': contours(masks.blobs, cv.RETR_EXTERNAL, cv.CHAIN_APPROX_NONE),
    'boundingRect of a mask': bounds(
      maskOf((_, i) => Math.hypot((i % width) - width / 2, i / width - height / 2) < height / 4),
    ),
    'boundingRect of an outline': bounds(outline),
    'contourArea and arcLength': {
      inputs: outline,
      sw: ({ x }) => [cv.contourArea(x), cv.arcLength(x, true)],
      opencv: ({ x }, js) => [js.contourArea(x), js.arcLength(x, true)],
      torch: native('cv2.contourArea(x), cv2.arcLength(x, True)'),
    },
    convexHull: {
      inputs: outline,
      sw: ({ x }) => cv.convexHull(x),
      opencv: ({ x, dst }, js) => js.convexHull(x, dst),
      torch: native('cv2.convexHull(x)'),
    },
    approxPolyDP: {
      inputs: outline,
      sw: ({ x }) => cv.approxPolyDP(x, 3, true),
      opencv: ({ x, dst }, js) => js.approxPolyDP(x, dst, 3, true),
      torch: native('cv2.approxPolyDP(x, 3, True)'),
    },
    minAreaRect: {
      inputs: outline,
      sw: ({ x }) => cv.minAreaRect(x)[1],
      opencv: ({ x }, js) => Object.values(js.minAreaRect(x).size),
      torch: native('cv2.minAreaRect(x)[1]'),
    },
    fillPoly: {
      inputs: { ...outline, picture: custom([height, width, 3], 'uint8', () => 0) },
      sw: ({ x, picture }) => cv.fillPoly(picture, [x], [255, 128, 0]),
      opencv({ x, picture, temp }, js) {
        const polygons = temp(new js.MatVector());
        polygons.push_back(x);
        js.fillPoly(picture, polygons, new js.Scalar(255, 128, 0));
        return picture;
      },
      torch: 'x, picture = x.numpy(), picture.numpy()\n---\ncv2.fillPoly(picture, [x], (255, 128, 0))',
    },
  };
};
