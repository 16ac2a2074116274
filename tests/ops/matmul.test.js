const fc = require('fast-check');
const sw = require('stridewise');
const { build, dtypes, FLOATS, forAll, INTEGERS, tensors } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');

const { abs, max } = Math;

/** Sizes on both sides of each choice of kernel, and of the edges of its tiles and blocks. */
const size = fc.constantFrom(1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 65, 129, 261, 515, 2051);
const sizes = fc.tuple(size, size, size).filter(([m, k, n]) => m * k * n < 300000 && max(m * k, k * n, m * n) < 9000);
const batches = fc.constantFrom([[], []], [[], []], [[2], [2]], [[3], []], [[], [2]], [[2, 1], [2]]);

/** Recipes for `[..., m, k]` and `[..., k, n]`. */
const operands = (dtype, range, leading = batches) =>
  fc
    .tuple(dtype, sizes, leading)
    .chain(([type, [m, k, n], [left, right]]) =>
      fc.tuple(
        tensors({ dtype: type, shape: [...left, m, k], range }),
        tensors({ dtype: type, shape: [...right, k, n], range }),
      ),
    );

/** Every pair of elements that a product meets, in a wide dtype: `[..., m, k, 1]` and `[..., 1, k, n]`. */
function pairs(a, b) {
  const wide = FLOATS.includes(a.dtype) ? 'float64' : 'int64';
  return [a.to(wide).unsqueeze(-1), b.to(wide).unsqueeze(-3)];
}

const slowProduct = (a, b) => sw.mul(...pairs(a, b)).sum(-2);
const built = (recipes) => recipes.map((recipe) => build(recipe).tensor);

test('matmul of floats is the sum of products, in any layout', () => {
  forAll([operands(dtypes(FLOATS), [-1, 1])], (recipes) => {
    const [a, b] = built(recipes);
    assertSame(a.matmul(b), slowProduct(a, b).to(a.dtype), 3);
  });
});

test('matmul of integers wraps', () => {
  forAll(
    [operands(dtypes(INTEGERS), 'bits')],
    (recipes) => {
      const [a, b] = built(recipes);
      assertSame(a.matmul(b), slowProduct(a, b).to(a.dtype));
    },
    50,
  );
});

test('addmm scales and adds in every block, into an out of either order', () => {
  const matrices = operands(dtypes(['int8', 'float32', 'float64']), [-1, 1], fc.constant([[], []]));
  const property = (recipes, [alpha, beta], isTransposed) => {
    const [a, b] = built(recipes);
    const bias = b.get(0);
    const expected = slowProduct(a, b)
      .mul(BigInt(alpha))
      .add(bias.mul(BigInt(beta)))
      .to(a.dtype);
    const out = sw.empty([b.size(1), a.size(0)], { dtype: a.dtype }).T;
    assertSame(bias.addmm(a, b, { alpha, beta, out: isTransposed ? out : out.contiguous() }), expected, 5);
  };
  forAll([matrices, fc.constantFrom([1, 1], [2, -3]), fc.boolean()], property, 40);
});

test.each(['uint8', 'float16', 'float32'])('many small %s matrices, transposed', (dtype) => {
  const a = sw
    .arange(60 * 6)
    .remainder(7)
    .to(dtype)
    .view(3, 20, 2, 3);
  assertSame(a.matmul(a.mT), slowProduct(a, a.mT).to(dtype));
});

test('cdist is the norm of the differences', () => {
  const norms = fc.constantFrom(0, 1, 2, 2, 2, 3, Infinity);
  forAll(
    [operands(dtypes(['float32', 'float64']), [-1, 1]), norms],
    (recipes, p) => {
      const [a, b] = built(recipes);
      const points = p === 0 ? b : b.add(1);
      const expected = sw.sub(...pairs(a, points)).norm(p, -2);
      assertSame(sw.cdist(a, points.transpose(-1, -2), p), expected.to(a.dtype), 5);
    },
    50,
  );
});

test('cdist through a product gives no NaN between equal points', () => {
  const points = sw
    .arange(40 * 20)
    .sin()
    .view(40, 20);
  expect(sw.cdist(points, points).asStrided([40], [41]).max().item()).toBeLessThan(1e-2);
});

test.each(['int32', 'float16', 'float32', 'float64'])('a %s product of several blocks each way', (dtype) => {
  const small = (rows, columns) =>
    sw
      .arange(rows * columns)
      .mul(0.7)
      .sin()
      .round()
      .to(dtype)
      .view(rows, columns);
  const [a, b] = [small(135, 131), small(131, 139)];
  sw.scope(() => assertSame(a.mm(b), slowProduct(a, b).add(0).to(dtype)));
});

test('short rows times a tiny matrix, and a vector times a matrix too large for the cache', () => {
  const tiny = [2, 3, 4].flatMap((k) => [2, 3, 4].map((n) => [9001, k, n]));
  for (const [m, k, n] of [...tiny, [1, 9001, 515], [3, 19, 250001]]) {
    sw.scope(() => {
      const [a, b] = [sw.randint(-9, 9, [m, k]), sw.randint(-9, 9, [k, n])];
      const sums = sw.stack(a.unbind(1).map((column, p) => column.unsqueeze(1).mul(b.get(p)))).sum(0);
      const room = sw.zeros([m + 1, n]);
      sw.matmul(a.float(), b.float(), { out: room.narrow(0, 0, m) });
      assertSame(room, sw.pad(sums.float(), [0, 0, 0, 1]));
    });
  }
});

test.each(['int32', 'float32', 'float64'])('one %s query for each head, times a cache of some megabytes', (dtype) => {
  for (const [heads, tokens, width] of [
    [8, 701, 131],
    [500, 9, 128],
  ]) {
    sw.scope(() => {
      const weights = sw.randint(-9, 9, [heads, 1, tokens]).to(dtype);
      const cache = sw
        .randint(-9, 9, [heads, tokens + 5, width])
        .to(dtype)
        .narrow(1, 0, tokens);
      assertSame(weights.matmul(cache), slowProduct(weights, cache).to(dtype));
    });
  }
});

test.each(['int32', 'float16', 'float32', 'float64'])('a %s matrix times its own transpose', (dtype) => {
  for (const shape of [
    [72, 72],
    [2, 77, 135],
    [301, 80],
    [1, 3, 137, 73],
  ]) {
    const x = sw.randint(-3, 4, shape).to(dtype);
    for (const [a, b] of [
      [x, x.mT],
      [x.mT, x],
    ])
      assertSame(a.matmul(b), a.matmul(b.clone()));
  }
  const stack = sw.randint(-3, 4, [2, 80, 80]).to(dtype);
  assertSame(stack.matmul(stack.get(0).T), stack.matmul(stack.get(0).clone().T));
});

test('NaN next to an operand in memory stays out of the result', () => {
  const x = sw.full([40, 40], NaN).get('1:20', '1:20').fill_(1);
  for (const [a, b] of [
    [x, x],
    [x, x.T],
    [x, x.get(0)],
    [x.get(0), x],
    [x.get(0), x.get(1)],
  ]) {
    expect(a.matmul(b).eq(19).all()).toBe(true);
  }
});

test('a long dot product does not drift', () => {
  const tenths = sw.full([4e6], 0.1);
  expect(abs(tenths.dot(tenths).item() / 4e4 - 1)).toBeLessThan(5e-5);
});

test('an operand may be the destination', () => {
  const x = sw
    .arange(40 * 40)
    .remainder(7)
    .view(40, 40)
    .float();
  const expected = x.add(x.mm(x));
  assertSame(x.addmm_(x, x), expected);
});

test('products have the same bits at any thread count', async () => {
  const [a, b] = [
    sw
      .arange(300 * 500)
      .sin()
      .view(300, 500),
    sw
      .arange(500 * 3000)
      .cos()
      .view(500, 3000),
  ];
  const run = () => [a.mm(b.get(':', ':300')), a.get(0).matmul(b), b.matmul(b.get(0))];
  await sw.setNumThreads(1);
  const alone = run();
  await sw.setNumThreads(3);
  run().forEach((result, i) => assertSame(result, alone[i]));
});

test('refusals name the shapes, and a vast broadcast view is refused at once', () => {
  const [a, b] = [sw.ones(2, 3), sw.ones(4)];
  assertRefused(() => a.matmul(b), 'shape', /\[2, 3\] and \[4\]/);
  const vast = sw.ones(1).expand(2 ** 40);
  assertRefused(() => vast.dot(vast), 'memory');
});
