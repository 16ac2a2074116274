const sw = require('stridewise');
const cv = require('stridewise/cv');
const { assertRefused, assertSame } = require('../support/compare');
const { layoutsOf, noise } = require('../support/pictures');

const CODES = ['RGB2BGRA', 'BGR2RGB', 'RGB2GRAY', 'BGR2HSV', 'HSV2RGB', 'RGB2YCrCb', 'YCrCb2BGR'];

test.each(CODES)('%s converts each pixel as it does alone, in any layout', (name) => {
  const convert = (picture) => cv.cvtColor(picture, cv[`COLOR_${name}`]);
  for (const x of [noise([131, 67, 3]), noise([5, 34, 3]).div(255)]) {
    const columns = sw.cat(x.split(1, 1).map(convert), 1);
    for (const view of [x, ...layoutsOf(x)]) assertSame(convert(view), columns);
  }
});

test.each([2, 16, 18, 34, 70])('the four layouts of a YUV frame %i wide give one picture', (width) => {
  const [y, u, v] = [noise([6, width]), ...noise([2, 3, width / 2]).unbind()];
  const frameOf = (chroma) => sw.cat([y, chroma.reshape(3, width)]);
  const rgb = cv.cvtColor(frameOf(sw.stack([u, v], 2)), cv.COLOR_YUV2RGB_NV12);
  assertSame(cv.cvtColor(frameOf(sw.stack([v, u], 2)), cv.COLOR_YUV2BGR_NV21).flip(2), rgb);
  assertSame(cv.cvtColor(frameOf(sw.stack([u, v])), cv.COLOR_YUV2RGBA_I420).get('...', ':3'), rgb);
  // A decoder pads its rows.
  const padded = sw.pad(frameOf(sw.stack([v, u])), [0, 5]).get(':', ':-5');
  assertSame(cv.cvtColor(padded, cv.COLOR_YUV2RGB_YV12), rgb);
});

test('bad input is refused by its cause', () => {
  const [planes, mask] = [noise([3, 20, 30]), noise([20, 30]).gt(9)];
  assertRefused(() => cv.cvtColor(planes, cv.COLOR_RGB2GRAY), 'shape', /permute\(1, 2, 0\)/);
  assertRefused(() => cv.threshold(mask, 0, 1, cv.THRESH_BINARY), 'dtype', /\.byte\(\)/);
});
