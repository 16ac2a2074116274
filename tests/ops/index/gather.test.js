// Gathers, scatters and masks against plain loops, on every layout and at sizes past a tile of offsets or a piece of a mask.
const assert = require('node:assert/strict');
const fc = require('fast-check');
const sw = require('stridewise');
const { build, DTYPES, dtypes, forAll, randomFrom, shapes, tensors } = require('../../support/arbitraries');
const { assertRefused, assertSame } = require('../../support/compare');
const { layoutsOf, noise } = require('../../support/pictures');
const { convert, forEachIndex, isFloat, Reference } = require('../../support/reference');

/** The half dtypes are scattered through float32, and so not rounded step by step. */
const UNWIDENED = DTYPES.filter((dtype) => !dtype.endsWith('float16'));

const indexDtypes = dtypes(['int64', 'int32']);
const lengths = fc.constantFrom(0, 1, 3, 15, 16, 17, 70);
const withDim = shapes({ minRank: 1, minSize: 1, maxElements: 5000 }).chain((shape) =>
  fc.tuple(fc.constant(shape), fc.nat(shape.length - 1)),
);

/** A tensor, a dim, and indices into it with values for them: one index for each slice, or for each element. */
const indexed = ({ bySlices, among, range }) =>
  fc.tuple(withDim, lengths, dtypes(among)).chain(([[shape, dim], length, dtype]) => {
    const others = shape.with(dim, 1).reduce((count, size) => count * size);
    const picked = shape.with(dim, others < 5 ? 41 * length : others > 200 ? length % 7 : length);
    return fc.record({
      dim: fc.constant(dim),
      x: tensors({ dtype, shape, range, writable: true }),
      index: tensors({ dtype: indexDtypes, shape: bySlices ? [picked[dim]] : picked, range: [0, shape[dim] - 1] }),
      src: tensors({ dtype, shape: picked, range }),
    });
  });

function buildIndexed({ dim, ...recipes }, bySlices) {
  const [x, index, src] = [recipes.x, recipes.index, recipes.src].map(build);
  const target = (at) => at.with(dim, Number(index.reference.at(bySlices ? [at[dim]] : at)));
  return { dim, x, index, src, target };
}

/** Requires that a write changed the view as expected, and nothing else in its storage. */
function assertWritten({ tensor, base, positions }, expected, write) {
  const storage = Reference.of(base);
  positions.data.forEach((position, i) => (storage.data[position] = expected.data[i]));
  assert.equal(write(), tensor);
  assertSame(base, storage);
}

/** One step of a reduction, rounded or wrapped as the dtype does it. */
function combine(operation, dtype, old, value) {
  const { min, max } = Math;
  if (isFloat(dtype)) {
    const exact = { sum: old + value, prod: old * value, amin: min(old, value), amax: max(old, value) }[operation];
    return convert(exact, 'float64', dtype);
  }
  const [a, b] = [BigInt(old), BigInt(value)];
  const exact = { sum: a + b, prod: a * b, amin: a < b ? a : b, amax: a > b ? a : b }[operation];
  return convert(BigInt.asIntN(64, exact), 'int64', dtype);
}

describe.each([
  ['indexSelect', 'indexCopy', true],
  ['gather', 'scatter', false],
])('%s and %s', (read, write, bySlices) => {
  test('read and write what the indices name, and the last write wins', () => {
    forAll([indexed({ bySlices })], (recipes) => {
      const { dim, x, index, src, target } = buildIndexed(recipes, bySlices);
      const { dtype, shape } = src.reference;
      assertSame(
        x.tensor[read](dim, index.tensor),
        Reference.from(dtype, shape, (at) => x.reference.at(target(at))),
      );
      forEachIndex(shape, (at) => x.reference.put(target(at), src.reference.at(at)));
      assertSame(x.tensor[write](dim, index.tensor.long(), src.tensor), x.reference);
      assertWritten(x, x.reference, () => x.tensor[`${write}_`](dim, index.tensor.long(), src.tensor));
    });
  });

  test('a bad index anywhere is named, and nothing is written', () => {
    const culprits = fc.constantFrom(-1n, 2n ** 31n, 2n ** 32n, -(2n ** 32n));
    const property = (recipes, place, culprit) => {
      const { dim, x, index, src } = buildIndexed(recipes, bySlices);
      if (src.tensor.numel() === 0) return;
      const bad = index.tensor.to('int64', { copy: true, memoryFormat: 'contiguous' });
      bad.view(-1).set([place % bad.numel()], culprit);
      const out = src.tensor.clone();
      const message = new RegExp(`: ${culprit} is out of bounds for dim ${dim} `);
      assertRefused(() => x.tensor[read](dim, bad), 'index', message);
      assertRefused(() => x.tensor[read](dim, bad, { out }), 'index', message);
      assertRefused(() => x.tensor[write](dim, bad, src.tensor), 'index', message);
      assertRefused(() => x.tensor[`${write}_`](dim, bad, src.tensor), 'index', message);
      assertSame(out, src.reference);
      assertSame(x.tensor, x.reference);
    };
    forAll([indexed({ bySlices }), fc.nat(), culprits], property, 50);
  });
});

test('scatterReduce combines in row-major order', () => {
  const operations = fc.constantFrom('sum', 'prod', 'amin', 'amax');
  forAll([indexed({ among: UNWIDENED, range: [-3, 3] }), operations], (recipes, operation) => {
    const { dim, x, index, src, target } = buildIndexed(recipes, false);
    forEachIndex(src.reference.shape, (at) => {
      x.reference.put(
        target(at),
        combine(operation, recipes.x.dtype, x.reference.at(target(at)), src.reference.at(at)),
      );
    });
    assertSame(x.tensor.scatterReduce(dim, index.tensor, src.tensor, operation), x.reference);
    assertWritten(x, x.reference, () => x.tensor.scatterReduce_(dim, index.tensor, src.tensor, operation));
  });
});

test.each(['float16', 'bfloat16'])('every %s is added as in float32', (dtype) => {
  const all = sw
    .arange(1 << 16)
    .short()
    .view(dtype);
  for (const shift of [1, 1029, 12345, 32769]) {
    const others = all.roll(shift);
    assertSame(all.indexAdd(0, sw.arange(1 << 16), others), all.float().add(others.float()).to(dtype));
  }
});

describe.each(['float16', 'bfloat16'])('a %s scatter that touches few rows', (dtype) => {
  const writes = {
    scatterAdd_: (x, dim, index, src) => x.scatterAdd_(dim, index, src),
    indexAdd_: (x, dim, index, src) => x.indexAdd_(dim, index.select(1 - dim, 0), src),
    'a product': (x, dim, index) => x.scatter_(dim, index, 1.5, { reduce: 'multiply' }),
    'a mean': (x, dim, index, src) => x.scatterReduce_(dim, index, src, 'mean', { includeSelf: false }),
  };
  const draw = (dim) => {
    sw.manualSeed(dim);
    const along = (x) => x.transpose(0, dim);
    return [sw.randn([3000, 5]).to(dtype), sw.randint(2995, 3000, [12, 5]), sw.randn([12, 5]).to(dtype)].map(along);
  };

  test.each(Object.keys(writes))('rounds once: %s', (name) => {
    for (const dim of [0, 1]) {
      const [x, index, src] = draw(dim);
      const expected = writes[name](x.float(), dim, index, src.float()).to(dtype);
      assertSame(writes[name](x, dim, index, src), expected);
    }
  });

  test('writes nothing if an index is out of bounds', () => {
    const [x, index, src] = draw(0);
    const before = x.clone();
    index.set([-1, 0], 3000);
    for (const write of Object.values(writes)) assertRefused(() => write(x, 0, index, src), 'index', /3000/);
    assertSame(x, before);
  });
});

test('indexAdd adds scaled slices', () => {
  forAll([indexed({ bySlices: true, among: DTYPES.slice(1) }), fc.constantFrom(1, 3)], (recipes, alpha) => {
    const { dim, x, index, src, target } = buildIndexed(recipes, true);
    const { dtype } = recipes.x;
    const indices = UNWIDENED.includes(dtype) ? index.tensor : index.tensor.int();
    forEachIndex(src.reference.shape, (at) => {
      const term = combine('prod', dtype, src.reference.at(at), alpha);
      x.reference.put(target(at), combine('sum', dtype, x.reference.at(target(at)), term));
    });
    assertWritten(x, x.reference, () => x.tensor.indexAdd_(dim, indices, src.tensor, { alpha }));
  });
});

test('embedding with maxNorm shortens the named rows of the weight, each once', () => {
  const weight = sw.tensor([
    [3, 4],
    [6, 8],
    [0, 1],
  ]);
  const rows = sw.embedding(sw.tensor([0n, 2n, 0n]), weight, { maxNorm: 2.5 });
  assertSame(
    rows,
    sw.tensor([
      [1.5, 2],
      [0, 1],
      [1.5, 2],
    ]),
    1,
  );
  assertSame(
    weight,
    sw.tensor([
      [1.5, 2],
      [6, 8],
      [0, 1],
    ]),
    1,
  );
});

test('take counts in row-major order, from either end', () => {
  forAll([tensors({ shape: shapes({ minSize: 1 }) }), lengths], (recipe, length) => {
    const { tensor, reference } = build(recipe);
    const random = randomFrom(length);
    const positions = Array.from({ length: 20 * length }, () => Math.floor((2 * random() - 1) * tensor.numel()));
    const expected = Reference.from(recipe.dtype, [positions.length], ([i]) => reference.data.at(positions[i]));
    assertSame(tensor.take(sw.tensor(positions, { dtype: 'int64' })), expected);
  });
});

/** A tensor and a mask that broadcasts to it. The mask is true where its values pass a threshold. */
const masked = shapes({ maxElements: 40000 }).chain((shape) =>
  fc.tuple(
    tensors({ shape, writable: true }),
    fc.nat(15).chain((ones) => tensors({ dtype: 'uint8', shape: shape.map((size, dim) => (ones === dim ? 1 : size)) })),
    fc.constantFrom(0, 50, 90, 97, 100),
  ),
);

test('masks of any density pick, locate, fill and replace elements', () => {
  forAll([masked], ([recipe, maskRecipe, threshold]) => {
    const [x, levels] = [recipe, maskRecipe].map(build);
    const { dtype, shape } = recipe;
    // The bytes that are true keep their values.
    levels.base.maskedFill_(levels.base.lt(threshold), 0);
    const mask = levels.tensor.view('bool');
    const isSet = Reference.of(levels.tensor).expand(shape).data;
    const places = [];
    forEachIndex(shape, (at, position) => isSet[position] && places.push(...at));
    const picked = x.reference.data.filter((_, position) => isSet[position]);

    assertSame(x.tensor.maskedSelect(mask), new Reference(dtype, [picked.length], picked));
    assertSame(mask.expand(shape).nonzero().int(), new Reference('int32', [picked.length, shape.length], places));
    const replacing = (next) => Reference.from(dtype, shape, (_, i) => (isSet[i] ? next() : x.reference.data[i]));
    const one = convert(1, 'int32', dtype);
    assertSame(
      x.tensor.maskedFill(mask, 1),
      replacing(() => one),
    );
    assertSame(
      sw.where(mask, sw.ones([], { dtype }), x.tensor),
      replacing(() => one),
    );
    let left = picked.length;
    const reversed = x.tensor.maskedSelect(mask).get('::-1');
    assertWritten(
      x,
      replacing(() => picked[--left]),
      () => x.tensor.maskedScatter_(mask, reversed),
    );
  });
});

test('a write reads overlapping values, indices and masks as they were', () => {
  const count = 40000;
  const writes = [
    (x, keep) => x.scatter_(0, keep(x), keep(x.get('::-1'))),
    (x, keep) => x.scatterAdd_(0, keep(x), keep(x)),
    (x, keep) => x.scatterReduce_(0, keep(x), keep(x), 'mean', { includeSelf: false }),
    (x, keep) => x.indexAdd_(0, keep(x), keep(x), { alpha: 2 }),
    (x, keep) => x.indexCopy_(0, keep(x), keep(x)),
    (x, keep) => x.indexFill_(0, keep(x.get(':99')), keep(x.get(5))),
    (x, keep) => x.maskedFill_(keep(x.view('bool').get(`:${count}`)), 0),
    (x, keep) => x.maskedScatter_(keep(x.view('bool').get(`-${count}:`)), keep(x)),
    (x, keep) => x.set([keep(x.view('bool').get(`-${count}:`))], keep(x.get(7))),
    (x, keep) => sw.gather(keep(x), 0, keep(x), { out: x }),
  ];
  const original = sw.arange(count).mul(7919).add(13).remainder(count);
  for (const write of writes) {
    assertSame(
      write(original.clone(), (view) => view),
      write(original.clone(), (view) => view.clone()),
    );
  }
});

test('a broadcast input is not expanded', () => {
  // Expanding it would take more than the whole address space.
  const row = sw.tensor([false, true]).view(2, 1);
  assertSame(
    sw
      .arange(4)
      .expand(2 ** 30 - 1, 4)
      .take(sw.tensor([2n ** 31n + 1n])),
    sw.tensor([1n]),
  );
  assertSame(row.expand(2, 2 ** 33).gather(1, sw.tensor([[2n ** 33n - 1n], [0n]])), row);
});

describe('on several threads', () => {
  afterAll(() => sw.setNumThreads(1));

  test('scatters give the same bits', async () => {
    const random = randomFrom(3);
    const values = sw.tensor(new Float32Array(1 << 19).map(random));
    const indices = (size, ...shape) =>
      values
        .get(`:${shape.reduce((a, b) => a * b)}`)
        .mul(size)
        .long()
        .view(shape);
    const work = [
      () => sw.zeros(300, 512).indexAdd_(0, indices(300, 1024), values.view(-1, 512), { alpha: 3 }),
      () => sw.zeros(40000, 64).indexCopy_(0, indices(400, 8192).mul(100), values.view(-1, 64)),
      () => sw.zeros(3e6).scatterAdd(0, indices(3e4, 1 << 19).mul(100), values),
      () => sw.zeros(50, 128).scatterAdd_(0, indices(50, 4096, 128), values.view(-1, 128)),
      () => sw.zeros(512, 1024).T.maskedScatter_(values.view(1024, 512).gt(0.5), values),
      () => values.view(64, -1, 8).gt(0.5).nonzero(),
    ];
    const results = () => work.map((job) => sw.scope(() => Buffer.from(job().toBytes())));
    await sw.setNumThreads(1);
    const expected = results();
    await sw.setNumThreads(3);
    results().forEach((bytes, i) => assert.ok(bytes.equals(expected[i]), String(work[i])));
  });
});

test.each(['uint8', 'float32'])('picking most of a %s picture gives the same in any layout', (dtype) => {
  const x = noise([50, 70, 3]).to(dtype);
  const rows = noise([1, 60]).flatten().long().remainder(50);
  const picks = [
    (picture) => picture.get(rows),
    (picture) => picture.get(':', rows),
    (picture) => picture.indexSelect(1, rows),
    (picture) => picture.get(picture.gt(40)),
    (picture) => picture.get(picture.get('...', 0).gt(40)),
    (picture) => picture.nonzero(),
    (picture) => picture.repeatInterleave(2, 2),
    (picture) => picture.repeatInterleave(rows.get(':50').remainder(3), 0),
  ];
  for (const pick of picks) {
    for (const view of layoutsOf(x)) assertSame(pick(view), pick(x));
  }
});
