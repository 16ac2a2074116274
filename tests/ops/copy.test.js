const assert = require('node:assert/strict');
const fc = require('fast-check');
const sw = require('stridewise');
const { ALL_DTYPES, build, dtypes, FLOATS, forAll, INTEGERS, shapes, tensors } = require('../support/arbitraries');
const { assertSame, withoutLeaks } = require('../support/compare');
const { Reference } = require('../support/reference');
const { afterWriting } = require('../support/writes');

/** A destination, and a source whose shape broadcasts to it. */
const pairs = (to, from, shape = shapes()) =>
  fc.tuple(shape, fc.nat(31), fc.nat(3)).chain(([sizes, choice, dropped]) => {
    const thinned = sizes.map((size, dim) => ((choice >> dim) & 1 ? 1 : size)).slice(dropped);
    return fc.tuple(
      tensors({ dtype: to, shape: sizes, writable: true }),
      tensors({ dtype: from, shape: choice < 20 ? sizes : thinned, range: 'bits' }),
    );
  });

function checkCopy([to, from]) {
  const [target, source] = [build(to), build(from)];
  const expected = source.reference.to(to.dtype).expand(to.shape);
  assertSame(sw.copy(target.tensor, source.tensor), expected);
  const expectedBase = afterWriting(target, expected);
  target.tensor.copy_(source.tensor);
  assertSame(target.base, expectedBase);
}

describe('copy writes the source, and nothing else', () => {
  test.each(['uint8', 'int16', 'float32', 'int64'])('between layouts of %s', (dtype) => {
    forAll([pairs(dtype, dtype, shapes({ maxRank: 5 }))], checkCopy, 150);
  });

  test.each(ALL_DTYPES)('from %s to every dtype', (from) => {
    for (const to of ALL_DTYPES) forAll([pairs(to, from, shapes({ minRank: 1, maxElements: 1100 }))], checkCopy, 5);
  });

  test('between any layouts and dtypes', () => {
    forAll([pairs(dtypes(), dtypes(), shapes({ maxElements: 4000 }))], checkCopy, 150);
  });

  test('between interleaved and planar channels', () => {
    const sizes = [fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 200 }), fc.nat(2)];
    forAll([dtypes(), dtypes(), ...sizes], (from, to, channels, pixels, unused) => {
      const bytes = sw.arange(pixels * (channels + unused)).byte();
      const image = bytes.to(from).view(pixels, -1).narrow(1, 0, channels);
      const planes = sw.empty([channels, pixels], { dtype: to }).copy_(image.T);
      const expected = Reference.of(image).to(to);
      assertSame(planes.T, expected);
      assertSame(image.copy_(planes.T), expected.to(from));
    });
  });
});

test.each(['uint8', 'int16', 'float32'])('%s pixels of any number of channels are parted and turned', (dtype) => {
  for (const channels of [2, 3, 4, 5, 7]) {
    const shape = [53, 301, channels];
    const image = sw.randint(250, shape, { dtype });
    const values = image.toTypedArray();
    const at = (y, x, c) => values[(y * shape[1] + x) * channels + c];
    const check = (view, value) => assertSame(view.contiguous(), Reference.from(dtype, view.shape, value));
    check(image.permute(2, 0, 1), ([c, y, x]) => at(y, x, c));
    check(image.narrow(2, 0, Math.min(channels, 3)).permute(2, 0, 1), ([c, y, x]) => at(y, x, c));
    check(image.transpose(0, 1), ([x, y, c]) => at(y, x, c));
    check(image.permute(2, 1, 0), ([c, x, y]) => at(y, x, c));
    check(image.permute(2, 1, 0).contiguous().permute(2, 1, 0), ([y, x, c]) => at(y, x, c));
    check(image.select(2, 0).T.unsqueeze(2).expand(-1, -1, 2), ([x, y]) => at(y, x, 0));
    check(image.select(2, 1).T, ([x, y]) => at(y, x, 1));
    check(image.get(':3', ':', 1).T, ([x, y]) => at(y, x, 1));
  }
});

test('moving keeps every bit, in NaN payloads too', () => {
  forAll([tensors({ dtype: dtypes(FLOATS), range: 'bits', shape: shapes({ maxElements: 2000 }) })], (recipe) => {
    const { tensor } = build(recipe);
    const bits = `int${recipe.dtype.slice(-2)}`;
    assertSame(tensor.clone().view(bits), tensor.view(bits));
  });
});

test('copy gives the dim order of its first argument', () => {
  const like = sw.zeros(2, 3, 4).permute(2, 0, 1);
  expect(sw.copy(like, sw.ones(4, 2, 3)).dimOrder()).toEqual([1, 2, 0]);
});

test('any nonzero byte of a bool is true', () => {
  const flags = sw.arange(256).byte().view('bool');
  const expected = Reference.from('bool', [256], ([i]) => i > 0);
  for (const dtype of ALL_DTYPES.slice(1)) assertSame(flags.to(dtype), expected.to(dtype));
});

describe.each([
  ['float16', 10, 15],
  ['bfloat16', 7, 127],
])('%s', (dtype, digits, bias) => {
  const infinity = (2 * bias + 1) << digits;
  const magnitudeOf = (bits) => {
    const [exponent, fraction] = [bits >> digits, (bits % 2 ** digits) / 2 ** digits];
    return exponent === 0 ? fraction * 2 ** (1 - bias) : (1 + fraction) * 2 ** (exponent - bias);
  };

  test('widens exactly, for every bit pattern', () => {
    const expected = Reference.from('float32', [2, 32768], ([sign, bits]) => {
      return (1 - 2 * sign) * (bits < infinity ? magnitudeOf(bits) : bits === infinity ? Infinity : NaN);
    });
    assertSame(sw.arange(65536).short().view(dtype).float().view(2, -1), expected);
  });

  test('rounds to nearest, ties to even, at and beside every midpoint', () => {
    const shape = [2, infinity, 3];
    const midpoints = Reference.from('float32', shape, ([sign, bits]) => {
      return ((1 - 2 * sign) * (magnitudeOf(bits) + magnitudeOf(bits + 1))) / 2;
    });
    const words = new Int32Array(midpoints.data.buffer);
    words.forEach((word, i) => (words[i] = word + (i % 3) - 1));
    const expected = Reference.from('uint16', shape, ([sign, bits, side]) => {
      return (sign << 15) + bits + (side === 1 ? bits & 1 : side / 2);
    });
    assertSame(midpoints.toTensor().to(dtype).view('uint16'), expected);
  });

  test('keeps a NaN whose payload is only in the dropped bits', () => {
    const nans = sw.tensor(Uint32Array.of(0x7f800001, 0xff800001, 0x7fffffff)).view('float32');
    expect(nans.to(dtype).tolist()).toEqual([NaN, NaN, NaN]);
  });
});

describe('a float becomes an integer by one rule', () => {
  const sizes = [0.9, 1.5, 127.5, 255.9, 256, 40000, 2 ** 31, 2 ** 32 + 512, 2 ** 63, 2 ** 64, 1e30, Infinity];
  const values = [NaN, ...sizes, ...sizes.map((size) => -size)];

  test('which truncates, takes NaN as 0, saturates at 32 or 64 bits and then wraps', () => {
    const x = sw.tensor([-1.5, 300.7, NaN, 1e10, -Infinity]);
    expect(x.byte().tolist()).toEqual([255, 44, 0, 255, 0]);
    expect(x.int().tolist()).toEqual([-1, 300, 0, 2 ** 31 - 1, -(2 ** 31)]);
    expect([...x.long().toTypedArray()]).toEqual([-1n, 300n, 0n, 10n ** 10n, -(2n ** 63n)]);
  });

  test.each(FLOATS)('from %s, on every path', (from) => {
    for (const to of [...INTEGERS, 'uint16', 'uint32', 'uint64']) {
      withoutLeaks(() => {
        const row = sw.tensor(Float64Array.from(values), { dtype: from });
        const grid = row.expand(40, -1).contiguous();
        for (const x of [row, grid, grid.T, grid.get('::-1', '::2'), row.expand(3, -1), ...row])
          assertSame(sw.empty(x.shape, { dtype: to }).copy_(x), Reference.of(x).to(to));
        const target = sw.zeros(values.length, { dtype: to });
        assertSame(target.set([':'], row), row.to(to));
        assert.deepEqual(row.toTypedArray(target.toTypedArray()), target.toTypedArray());
      });
    }
  });
});
