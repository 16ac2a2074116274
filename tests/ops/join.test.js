// Joining, repeating, rearranging and padding against plain loops, on every layout and at sizes past one slab.
const fc = require('fast-check');
const sw = require('stridewise');
const { build, dtypes, forAll, shapes, tensors } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');
const { convert, Reference } = require('../support/reference');

const modulo = (value, size) => ((value % size) + size) % size;
const fourInts = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 4, maxLength: 4 });

/** The reference in another shape. `source` gives the index that each element comes from, or null for a 0. */
function rearranged(reference, shape, source) {
  const zero = convert(0, 'int32', reference.dtype);
  return Reference.from(reference.dtype, shape, (at) => {
    const from = source(at);
    return from === null ? zero : reference.at(from);
  });
}

test('cat puts each part after the last', () => {
  const sizes = fc.array(fc.constantFrom(1, 1, 1, 1, 0, 2, 5), { minLength: 1, maxLength: 5 });
  const parts = fc.tuple(shapes({ maxRank: 3, maxElements: 3000 }), fc.nat(3), sizes, dtypes());
  const joined = parts.chain(([shape, place, lengths, dtype]) => {
    const dim = Math.min(place, shape.length);
    return fc.tuple(
      fc.constant(dim),
      ...lengths.map((size) => tensors({ dtype, shape: shape.toSpliced(dim, 0, size) })),
    );
  });
  forAll([joined], ([dim, ...recipes]) => {
    const built = recipes.map(build);
    const slices = built.flatMap(({ reference }) =>
      Array.from({ length: reference.shape[dim] }, (_, i) => [reference, i]),
    );
    const expected = Reference.from(recipes[0].dtype, recipes[0].shape.with(dim, slices.length), (at) => {
      const [reference, i] = slices[at[dim]];
      return reference.at(at.with(dim, i));
    });
    assertSame(
      sw.cat(
        built.map(({ tensor }) => tensor),
        dim,
      ),
      expected,
    );
  });
});

test.each(['uint8', 'float16', 'float32', 'int64'])('%s columns of many slabs are stacked and joined', (dtype) => {
  const table = sw
    .arange(7 * 30011)
    .remainder(251)
    .to(dtype)
    .view(-1, 7);
  for (const count of [2, 3, 4, 7]) {
    const part = table.narrow(1, 0, count);
    assertSame(
      sw.stack(
        part.unbind(1).map((column) => column.clone()),
        1,
      ),
      part,
    );
  }
  assertSame(sw.cat(table.split([4, 1, 2], 1), 1), table);
});

test('slabs are cut from several dims, for parts of either order', () => {
  const parts = [0, 1, 2].map(() => sw.rand([2, 37, 9001]));
  for (const planes of [parts, parts.map((part) => part.transpose(1, 2))])
    assertSame(sw.stack(planes, -1), sw.stack(planes).permute(1, 2, 3, 0));
});

test('repeat and repeatInterleave', () => {
  forAll(
    [tensors({ shape: shapes({ minRank: 1, maxElements: 1500 }) }), fourInts(1, 2), fc.nat(11)],
    (recipe, all, most) => {
      const { tensor, reference } = build(recipe);
      const { shape } = recipe;
      const repeats = all.slice(0, shape.length);
      const tiled = shape.map((size, dim) => size * repeats[dim]);
      assertSame(
        tensor.repeat(repeats),
        rearranged(reference, tiled, (at) => at.map((i, dim) => i % shape[dim])),
      );

      const dim = most % shape.length;
      for (const counts of [most, Array.from({ length: shape[dim] }, (_, i) => (7 * i + 3) % (most + 1))]) {
        const from = Array.from({ length: shape[dim] }, (_, i) => Array(counts[i] ?? most).fill(i)).flat();
        assertSame(
          tensor.repeatInterleave(counts === most ? most : sw.tensor(counts, { dtype: 'int64' }), dim),
          rearranged(reference, shape.with(dim, from.length), (at) => at.with(dim, from[at[dim]])),
        );
      }
    },
    60,
  );
});

test('repeat works on nine dims at once', () => {
  const x = sw.arange(1 << 9).view(Array(9).fill(2));
  let expected = x;
  for (let dim = 0; dim < 9; dim++) expected = sw.cat([expected, expected], dim);
  assertSame(x.repeat(Array(9).fill(2)), expected);
});

test('flip and roll', () => {
  forAll([tensors({ shape: shapes({ minRank: 1 }) }), fourInts(-9, 9)], (recipe, amounts) => {
    const { tensor, reference } = build(recipe);
    const { shape } = recipe;
    const dims = [...shape.keys()];
    const moved = (move) => rearranged(reference, shape, (at) => at.map((i, dim) => move(i, amounts[dim], shape[dim])));
    assertSame(
      tensor.flip(dims.filter((dim) => amounts[dim] > 0)),
      moved((i, amount, size) => (amount > 0 ? size - 1 - i : i)),
    );
    assertSame(
      tensor.roll(amounts.slice(0, shape.length), dims),
      moved((i, amount, size) => modulo(i - amount, size)),
    );
  });
});

const OUTSIDE = {
  constant: () => null,
  replicate: (i, size) => (i < 0 ? 0 : size - 1),
  reflect: (i, size) => (i < 0 ? -i : 2 * (size - 1) - i),
  circular: modulo,
};

test.each(Object.keys(OUTSIDE))('pad in %s mode', (mode) => {
  const images = tensors({
    shape: shapes({ minRank: 3, minSize: 3 }).filter((shape) => shape.every((size) => size > 2)),
  });
  forAll(
    [images, fourInts(mode === 'circular' ? 0 : -1, 2)],
    (recipe, pads) => {
      const { tensor, reference } = build(recipe);
      const amount = (dim, side) => pads[2 * (recipe.shape.length - 1 - dim) + side] ?? 0;
      const shape = recipe.shape.map((size, dim) => size + amount(dim, 0) + amount(dim, 1));
      const source = (at) => {
        const from = recipe.shape.map((size, dim) => {
          const i = at[dim] - amount(dim, 0);
          return i >= 0 && i < size ? i : OUTSIDE[mode](i, size);
        });
        return from.includes(null) ? null : from;
      };
      assertSame(sw.pad(tensor, pads, mode), rearranged(reference, shape, source));
    },
    25,
  );
});

test('tril and triu, also in place', () => {
  forAll(
    [tensors({ shape: shapes({ minRank: 2 }), writable: true }), fc.integer({ min: -20, max: 20 })],
    (recipe, diagonal) => {
      const { tensor, reference } = build(recipe);
      const kept = (keeps) => rearranged(reference, recipe.shape, (at) => (keeps(at.at(-1) - at.at(-2)) ? at : null));
      assertSame(
        tensor.tril(diagonal),
        kept((offset) => offset <= diagonal),
      );
      assertSame(
        tensor.triu_(diagonal),
        kept((offset) => offset >= diagonal),
      );
    },
    60,
  );
});

test('unfold views windows', () => {
  const x = sw.arange(7);
  const windows = x.unfold(0, 3, 2);
  expect(windows.tolist()).toEqual([
    [0, 1, 2],
    [2, 3, 4],
    [4, 5, 6],
  ]);
  expect(sw.sharesStorage(windows, x)).toBe(true);
});

test('a destination may overlap the parts', () => {
  const x = sw.arange(30000).view(-1, 3);
  const expected = x.roll(1, 1);
  assertSame(sw.cat([x.get(':', '2:'), x.get(':', ':2')], 1, { out: x }), expected);
});

test('sizes that would wrap are refused', () => {
  const x = sw.ones(2, 2);
  const counts = sw.tensor([2n ** 63n - 1n, 2n ** 63n - 1n]);
  assertRefused(() => x.repeat(2 ** 31, 2 ** 31), 'shape');
  assertRefused(() => x.repeatInterleave(counts, 0), 'shape');
  assertRefused(() => sw.pad(x, [2 ** 32, 0]), 'memory');
  assertRefused(() => x.tensorSplit(2 ** 32), 'shape');
});

test.each([false, true])('combinations with replacement %s are the rising rows of a product', (withReplacement) => {
  const x = sw.arange(5);
  const rises = (row) => row.every((value, i) => i === 0 || value + Number(withReplacement) > row[i - 1]);
  for (const r of [3, 4, 5, 6]) {
    const expected = sw.cartesianProd(Array(r).fill(x)).tolist().filter(rises);
    expect(sw.combinations(x, r, withReplacement).tolist()).toEqual(expected);
  }
});

test('diagflat takes the elements of a matrix in row-major order', () => {
  const x = sw.arange(6).view(2, 3).T;
  expect(x.diagflat(-1)).toEqual(x.flatten().diag(-1));
});
