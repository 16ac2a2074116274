// interpolate, in planes (NCHW) and in pixels (NHWC, permuted), and the resizing of OpenCV and Pillow.
import * as cv from '../../dist/cv.mjs';
import * as pillow from '../../dist/pillow.mjs';

const ONNX_MODES = {
  nearest: { mode: 'nearest', coordinate_transformation_mode: 'asymmetric', nearest_mode: 'floor' },
  bilinear: { mode: 'linear' },
  bicubic: { mode: 'cubic' },
};

export default ({ size, floats, bytes }) => {
  function resize(x, to, mode, { pixels = false, antialias = false } = {}) {
    const options = { size: to, mode, antialias };
    const call = (image) =>
      `F.interpolate(${image}, (${to}), mode='${mode}', antialias=${antialias ? 'True' : 'False'})`;
    const sizes = pixels ? [x.shape[0], ...to, x.shape[3]] : [...x.shape.slice(0, 2), ...to];
    const smoothing = antialias ? { antialias: 1, exclude_outside: 1, cubic_coeff_a: -0.5 } : {};
    const row = {
      inputs: { x },
      sw: ({ x }, sw) =>
        pixels ? sw.interpolate(x.permute(0, 3, 1, 2), options).permute(0, 2, 3, 1) : sw.interpolate(x, options),
      torch: pixels ? `${call('x.permute(0, 3, 1, 2)')}.permute(0, 2, 3, 1)` : call('x'),
      // The libraries round positions and bytes each in its own way.
      tolerance: x.dtype === 'uint8' ? 1 : 1e-3,
    };
    if (mode in ONNX_MODES)
      row.ort = ({ x }, op) => op.Resize(x, null, null, sizes, { ...ONNX_MODES[mode], ...smoothing });
    if (!antialias && (mode === 'nearest' || mode === 'bilinear')) {
      row.tf = ({ x }, tf) => {
        const images = pixels ? x : tf.reshape(x, [-1, ...x.shape.slice(2), 1]);
        return mode === 'nearest'
          ? tf.image.resizeNearestNeighbor(images, to)
          : tf.image.resizeBilinear(images, to, false, true);
      };
    }
    return row;
  }
  const opencv = (x, [rows, columns], interpolation) => ({
    inputs: { x },
    sw: ({ x }) => cv.resize(x, [columns, rows], { interpolation }),
    opencv: ({ x, dst }, js) => js.resize(x, dst, new js.Size(columns, rows), 0, 0, interpolation),
    torch: `x = x.numpy()\n---\ncv2.resize(x, (${columns}, ${rows}), interpolation=${interpolation})`,
    tolerance: x.dtype === 'uint8' ? 1 : 1e-3,
  });
  const pil = (x, [rows, columns], resample) => ({
    inputs: { x },
    sw: ({ x }) => pillow.resize(x, [columns, rows], resample),
    torch: `image = PIL.Image.fromarray(x.numpy())\n---\nnp.asarray(image.resize((${columns}, ${rows}), ${resample}))`,
  });
  const [height, width] = [size(720), size(1280)];
  const [small, crop] = [
    [size(352), size(608)],
    [size(224), size(224)],
  ];
  const planes = floats([1, 3, height, width]);
  const rgba = bytes([1, height, width, 4]);
  const masks = floats([1, 8, size(80), size(80)]);
  const larger = (factor) => masks.shape.slice(2).map((side) => side * factor);
  const pixels = true;
  const [rgb, grey] = [bytes([height, width, 3]), bytes([height, width])];
  const large = [size(1080), size(1920)];
  return {
    'bilinear down, planes': resize(planes, small, 'bilinear'),
    'bilinear up, masks': resize(masks, larger(4), 'bilinear'),
    'bilinear down, RGB pixels': resize(floats([1, height, width, 3]), small, 'bilinear', { pixels }),
    'bilinear down, uint8 RGBA pixels': resize(rgba, small, 'bilinear', { pixels }),
    'bilinear up, uint8 RGB pixels': resize(bytes([1, ...crop, 3]), small, 'bilinear', { pixels }),
    'bilinear down, uint8 planes': resize(bytes(planes.shape), small, 'bilinear'),
    'bilinear up, 64 channels last': resize(floats([1, size(40), size(40), 64]), larger(1), 'bilinear', { pixels }),
    'bicubic up, planes': resize(floats([1, 3, ...crop]), small, 'bicubic'),
    'bicubic antialiased, planes': resize(planes, crop, 'bicubic', { antialias: true }),
    'bilinear antialiased, uint8 RGBA pixels': resize(rgba, crop, 'bilinear', { pixels, antialias: true }),
    'nearest up, masks': resize(masks, larger(4), 'nearest'),
    'nearest down, uint8 RGBA pixels': resize(rgba, [height >> 1, width >> 1], 'nearest', { pixels }),
    'area down, planes': resize(planes, crop, 'area'),
    'cv.resize, linear down, RGB': opencv(rgb, small, cv.INTER_LINEAR),
    'cv.resize, linear to a crop size, RGB': opencv(rgb, crop, cv.INTER_LINEAR),
    'cv.resize, linear up, RGB': opencv(rgb, large, cv.INTER_LINEAR),
    'cv.resize, linear down, grey': opencv(grey, small, cv.INTER_LINEAR),
    'cv.resize, linear down, float32 RGB': opencv(floats([height, width, 3]), small, cv.INTER_LINEAR),
    'cv.resize, linear up, a float32 map': opencv(floats(small), [height, width], cv.INTER_LINEAR),
    'cv.resize, area, RGB': opencv(rgb, small, cv.INTER_AREA),
    'cv.resize, area by 2, RGB': opencv(bytes([2 * small[0], 2 * small[1], 3]), small, cv.INTER_AREA),
    'cv.resize, cubic down, RGB': opencv(rgb, small, cv.INTER_CUBIC),
    'cv.resize, Lanczos down, RGB': opencv(rgb, small, cv.INTER_LANCZOS4),
    'cv.resize, nearest down, RGB': opencv(rgb, small, cv.INTER_NEAREST),
    'cv.resize, nearest up, a mask': opencv(bytes(small), large, cv.INTER_NEAREST),
    'pillow.resize, bicubic to a crop size, RGB': pil(rgb, crop, pillow.BICUBIC),
    'pillow.resize, bilinear down, RGB': pil(rgb, small, pillow.BILINEAR),
    'pillow.resize, Lanczos up, RGB': pil(rgb, large, pillow.LANCZOS),
    'pillow.resize, bicubic to a crop size, L': pil(grey, crop, pillow.BICUBIC),
    'pillow.resize, bicubic down, RGBA': pil(bytes([height, width, 4]), small, pillow.BICUBIC),
    'pillow.resize, bicubic down, F': pil(floats([height, width]), small, pillow.BICUBIC),
    'pillow.resize, nearest down, RGB': pil(rgb, small, pillow.NEAREST),
  };
};
