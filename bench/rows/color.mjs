// Colours. `torch` is native OpenCV, Pillow or torchvision.
import * as cv from '../../dist/cv.mjs';
import * as pillow from '../../dist/pillow.mjs';
import * as vision from '../../dist/vision.mjs';

export default ({ size, bytes, floats }) => {
  const [height, width] = [2 * size(360), 2 * size(640)];
  const [rgb, rgba, grey] = [bytes([height, width, 3]), bytes([height, width, 4]), bytes([height, width])];
  const frame = bytes([(height * 3) / 2, width]);

  const convert = (x, code) => ({
    inputs: { x },
    sw: ({ x }) => cv.cvtColor(x, code),
    opencv: ({ x, dst }, js) => js.cvtColor(x, dst, code),
    torch: `x = x.numpy()\n---\ncv2.cvtColor(x, ${code})`,
    tolerance: x.dtype === 'uint8' ? 1 : 1e-4,
  });
  const threshold = (x, limit, type) => ({
    inputs: { x },
    sw: ({ x }) => cv.threshold(x, limit, 255, type)[1],
    opencv: ({ x, dst }, js) => void js.threshold(x, dst, limit, 255, type),
    torch: `x = x.numpy()\n---\ncv2.threshold(x, ${limit}, 255, ${type})[1]`,
  });
  const adjust = (name, factor) => ({
    inputs: { x: bytes([3, height, width]) },
    sw: ({ x }) => vision[`adjust${name}`](x, factor),
    torch: `torchvision.transforms.v2.functional.adjust_${name.toLowerCase()}(x, ${factor})`,
    tolerance: 1,
  });

  return {
    'NV12 to RGB': convert(frame, cv.COLOR_YUV2RGB_NV12),
    'I420 to RGBA': convert(frame, cv.COLOR_YUV2RGBA_I420),
    'RGB to grey': convert(rgb, cv.COLOR_RGB2GRAY),
    'RGBA to BGR': convert(rgba, cv.COLOR_RGBA2BGR),
    'RGB to HSV': convert(rgb, cv.COLOR_RGB2HSV),
    'HSV to RGB': convert(rgb, cv.COLOR_HSV2RGB),
    'RGB to YCrCb': convert(rgb, cv.COLOR_RGB2YCrCb),
    'RGB to HSV, float32': convert(floats([height, width, 3], 0, 1), cv.COLOR_RGB2HSV),
    'threshold, bytes': threshold(grey, 127, cv.THRESH_BINARY),
    'threshold, float32': threshold(floats([height, width]), 0.3, cv.THRESH_BINARY),
    "threshold by Otsu's method": threshold(grey, 0, cv.THRESH_OTSU),
    'pillow.convert, RGB to L': {
      inputs: { x: rgb },
      sw: ({ x }) => pillow.convert(x, 'L'),
      torch: "image = PIL.Image.fromarray(x.numpy())\n---\nnp.asarray(image.convert('L'))",
    },
    'adjustBrightness, uint8': adjust('Brightness', 1.3),
    'adjustContrast, uint8': adjust('Contrast', 1.3),
    'adjustSaturation, uint8': adjust('Saturation', 1.3),
    'adjustHue, uint8': adjust('Hue', 0.1),
    'adjustGamma, uint8': adjust('Gamma', 2.2),
  };
};
