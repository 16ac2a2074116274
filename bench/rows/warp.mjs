// The warps of stridewise/cv, for which `torch` is native OpenCV, and of stridewise/vision.
import * as cv from '../../dist/cv.mjs';
import * as vision from '../../dist/vision.mjs';

export default ({ size, bytes, custom, floats }) => {
  const [height, width] = [size(720), size(1280)];
  const [rgb, grey] = [bytes([height, width, 3]), bytes([height, width])];
  const whole = [width, height];
  const toleranceOf = (x) => (x.dtype === 'uint8' ? 1 : 2e-3);

  function warp(x, entries, [columns, rows], flags = cv.INTER_LINEAR, borderMode = cv.BORDER_CONSTANT) {
    const name = entries.length === 6 ? 'warpAffine' : 'warpPerspective';
    return {
      inputs: { x, m: custom([entries.length / 3, 3], 'float64', (_, i) => entries[i]) },
      sw: ({ x, m }) => cv[name](x, m, [columns, rows], { flags, borderMode }),
      opencv: ({ x, m, dst }, js) => js[name](x, dst, m, new js.Size(columns, rows), flags, borderMode),
      torch: `x, m = x.numpy(), m.numpy()\n---\ncv2.${name}(x, m, (${columns}, ${rows}), flags=${flags}, borderMode=${borderMode})`,
      tolerance: toleranceOf(x),
    };
  }
  const pose = [0.7, 0.1, -220, -0.1, 0.7, 10];
  const turn = [0.94, 0.34, -80, -0.34, 0.94, 240];
  const tilt = [1.1, 0.06, -60, 0.03, 1.12, -50, 0.00005, 0.00004, 1];
  // No point lies halfway between two pixels.
  const eighths = [0.875, 0.25, -80.0625, -0.25, 0.875, 240.0625];
  const wave = (along, across) => custom([height, width], 'float32', (_, i) => along(i) + 6 * Math.sin(across(i) / 40));
  const [column, row] = [(i) => i % width, (i) => Math.floor(i / width)];
  const rotate = (x) => ({
    inputs: { x },
    sw: ({ x }) => vision.rotate(x, 20, 'bilinear'),
    torch: "torchvision.transforms.v2.functional.rotate(x, 20, 'bilinear')",
    tolerance: toleranceOf(x),
  });

  return {
    'warpAffine to a pose crop, RGB': warp(rgb, pose, [size(288), size(384)]),
    'warpAffine to a face crop, from 4K': warp(bytes([3 * height, 3 * width, 3]), pose, [size(112), size(112)]),
    'warpAffine, a turn, RGB': warp(rgb, turn, whole),
    'warpAffine, a turn, replicated edges': warp(rgb, turn, whole, cv.INTER_LINEAR, cv.BORDER_REPLICATE),
    'warpAffine, a turn, reflected edges': warp(rgb, turn, whole, cv.INTER_LINEAR, cv.BORDER_REFLECT_101),
    'warpAffine, a turn, grey': warp(grey, turn, whole),
    'warpAffine, a turn, a float32 mask': warp(floats([height, width]), turn, whole),
    'warpAffine, a turn, float32 RGB': warp(floats([height, width, 3]), turn, whole),
    'warpAffine, nearest, RGB': warp(rgb, eighths, whole, cv.INTER_NEAREST | cv.WARP_INVERSE_MAP),
    'warpPerspective, RGB': warp(rgb, tilt, whole),
    'warpPerspective, cubic, RGB': warp(rgb, tilt, whole, cv.INTER_CUBIC, cv.BORDER_REPLICATE),
    'remap, RGB': {
      inputs: { x: rgb, u: wave(column, row), v: wave(row, column) },
      sw: ({ x, u, v }) => cv.remap(x, u, v, cv.INTER_LINEAR),
      opencv: ({ x, u, v, dst }, js) => js.remap(x, dst, u, v, js.INTER_LINEAR),
      torch: 'x, u, v = x.numpy(), u.numpy(), v.numpy()\n---\ncv2.remap(x, u, v, cv2.INTER_LINEAR)',
      tolerance: 1,
    },
    'rotate, uint8 planes': rotate(bytes([3, height, width])),
    'rotate, float32 planes': rotate(floats([3, height, width])),
  };
};
