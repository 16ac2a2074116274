// The decompositions at the sizes where their strategies and blocks change, on hard matrices, and their refusals.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { assertSame } = require('../../support/compare');
const { PYTORCH, worstErrors } = require('./errors');

const { linalg } = sw;
const DTYPES = ['float32', 'float64'];
const SIDES = [1, 2, 3, 4, 5, 6, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 97, 130];

beforeEach(() => sw.manualSeed(0));

function assertNear(actual, expected, label) {
  const error = actual.sub(expected).abs().max().item();
  const limit = 20 * Math.sqrt(Math.max(...actual.shape.slice(-2))) * sw.finfo(actual.dtype).eps;
  assert.ok(error <= limit * expected.abs().max().item(), `${label} is off by ${error}`);
}

function assertDecomposes(a, name = 'noise') {
  const label = `${name} of ${a.dtype}[${a.shape}]`;
  const assertOrthonormal = (v) => assertNear(v.mT.matmul(v), sw.eye(v.size(-1)), `the basis for ${label}`);
  const count = Math.min(a.size(-2), a.size(-1));
  for (const isFull of [false, true]) {
    const { Q, R } = linalg.qr(a, isFull ? 'complete' : 'reduced');
    assertNear(Q.matmul(R.triu()), a, `qr of ${label}`);
    const { U, S, Vh } = linalg.svd(a, isFull);
    assertNear(
      U.narrow(-1, 0, count)
        .mul(S.unsqueeze(-2))
        .matmul(Vh.narrow(-2, 0, count)),
      a,
      `svd of ${label}`,
    );
    [Q, U, Vh.mT].forEach(assertOrthonormal);
    assertSame(linalg.svdvals(a), S.abs().sort(-1, true).values);
  }
  const lower = a.narrow(-1, 0, count).narrow(-2, 0, count);
  const { eigenvalues, eigenvectors: v } = linalg.eigh(lower);
  assertNear(v.mul(eigenvalues.unsqueeze(-2)).matmul(v.mT), lower.tril().add(lower.tril(-1).mT), `eigh of ${label}`);
  assertOrthonormal(v);
  assertSame(linalg.eigvalsh(lower), eigenvalues.sort().values);
}

test.each(Object.keys(PYTORCH))("the errors on matrices that are %s are near PyTorch's", (row) => {
  const ours = worstErrors(row);
  for (const [op, theirs] of Object.entries(PYTORCH[row]))
    assert.ok(ours[op] <= 2.5 * theirs + 1, `${op} is off by ${ours[op]} epsilons, and in PyTorch by ${theirs}`);
});

describe.each(DTYPES)('in %s', (dtype) => {
  const noise = (...shape) => sw.randn(shape, { dtype });
  const eye = (n) => sw.eye(n, { dtype });

  test('systems of every size are solved', () => {
    for (const n of SIDES) {
      sw.scope(() => {
        const positive = eye(n).add(noise(5, n, n).div(8 * Math.sqrt(n)));
        const a = positive.indexSelect(1, sw.randperm(n));
        assertNear(a.matmul(linalg.inv(a)), eye(n), `inv of size ${n}`);
        assertNear(
          linalg
            .det(a)
            .mul(linalg.det(linalg.inv(a)))
            .view(5, 1),
          sw.full([1], 1),
          `det of size ${n}`,
        );
        for (const b of [1, 7, 40].map((cols) => noise(n, cols))) {
          assertNear(a.matmul(linalg.solve(a, b.expand(5, -1, -1))), b, `solve of size ${n}`);
          assertNear(positive.triu().matmul(linalg.solveTriangular(positive, b, { upper: true })), b, `upper ${n}`);
          assertNear(positive.tril().matmul(linalg.solveTriangular(positive, b, { upper: false })), b, `lower ${n}`);
        }
        const factor = linalg.cholesky(positive);
        assertNear(factor.matmul(factor.mT).tril(), positive.tril(), `cholesky of size ${n}`);
        assertSame(factor, factor.tril());
      });
    }
  });

  test('matrices of every shape are decomposed', () => {
    for (const n of SIDES) {
      for (const m of [n, n + 3, 2 * n + 31])
        sw.scope(() => [noise(3, m, n), noise(n, m)].forEach((a) => assertDecomposes(a)));
    }
  });

  test('matrices with zeros, equal values and graded entries are decomposed', () => {
    for (const n of [2, 3, 5, 7, 21, 70]) {
      const steps = sw.arange(n, { dtype });
      const grades = sw.pow(sw.finfo(dtype).tiny, steps.div(n));
      const shift = sw.diag(sw.ones([n - 1], { dtype }), 1);
      const matrices = {
        zeros: eye(n).mul(0),
        ones: eye(n).fill_(1),
        identity: eye(n),
        shift,
        cycle: eye(n).roll(1, 0),
        reversal: eye(n).flip(0),
        hilbert: steps.unsqueeze(1).add(steps).add(1).reciprocal(),
        wilkinson: sw
          .diag(steps.sub((n - 1) / 2).abs())
          .add(shift)
          .add(shift.T),
        nearIdentity: eye(n).add(noise(n, n).mul(sw.finfo(dtype).eps * 4)),
        glued: sw
          .diag(steps.remainder(11).sub(5).abs())
          .add(shift.T.mul(sw.where(steps.remainder(11).eq(10), 1e-7, 1))),
        orthogonal: linalg.qr(noise(n, n)).Q,
        rankFive: noise(n, 5).matmul(noise(5, n)),
        rankOne: noise(n, 1).mul(noise(n)),
        sparse: noise(50, n, n).mul(sw.rand([50, n, n]).lt(1 / n)),
        signs: noise(50, n, n).round().sign(),
        scattered: noise(50, n, n).mul(sw.pow(sw.finfo(dtype).tiny, sw.rand([50, n, n], { dtype }))),
        gradedRows: noise(n, n).mul(grades.unsqueeze(1)),
        gradedDown: noise(n, n).mul(grades).mul(grades.unsqueeze(1)),
        gradedUp: noise(n, n).mul(grades).mul(grades.unsqueeze(1)).flip(0, 1),
      };
      for (const [name, a] of Object.entries(matrices)) sw.scope(() => assertDecomposes(a, name));
    }
  });

  test('the error does not grow with the number of rows', () => {
    const t = sw.linspace(0, 1, 1_000_000, { dtype });
    const { solution } = linalg.lstsq(sw.stack([sw.onesLike(t), t], 1), t.mul(3).add(2));
    assert.ok(
      solution
        .sub(sw.tensor([2, 3]))
        .abs()
        .max()
        .item() <
        300 * sw.finfo(dtype).eps,
      `${solution}`,
    );
  });

  test('least squares leaves a residual at right angles to the columns, and a NaN in its own right side', () => {
    for (const sides of [2, 3, 30]) {
      const [a, b] = [noise(2, 90, 9), noise(2, 90, sides)];
      const { solution } = linalg.lstsq(a, b);
      assertNear(a.mT.matmul(a.matmul(solution)), a.mT.matmul(b), `lstsq with ${sides} sides`);
      b.set([0, 50, 0], NaN);
      assertNear(
        linalg.lstsq(a, b).solution.narrow(2, 1, sides - 1),
        solution.narrow(2, 1, sides - 1),
        'the other sides',
      );
    }
  });

  test.each([2, 3, 6, 20, 32])('a failure among matrices of size %d names the first one at fault', (n) => {
    const a = eye(n).add(noise(4, 50, n, n).div(8 * n));
    for (const place of [a.get(2, 17), a.get(3, 1)]) place.get(n - 1).copy_(place.get(0));
    expect(() => linalg.inv(a)).toThrow(`the matrix at batch index [2, 17] is singular: pivot ${n} is 0`);
    expect(() => linalg.solve(a, noise(3, 1, 1, n, 1))).toThrow('at batch index [2, 17] is singular');
    expect(() => linalg.inv(a.get(2, 17))).toThrow('linalg.inv: the matrix is singular');
    expect(linalg.det(a).eq(0).nonzero().tolist().join(' ')).toBe('2,17 3,1');
    expect(() => linalg.cholesky(a)).toThrow(
      `[2, 17] is not positive definite: its leading minor of order ${n} is not`,
    );
    a.set([1, 49, 1, 0], NaN);
    expect(() => linalg.svd(a)).toThrow('the matrix at batch index [1, 49] holds NaN');
    expect(() => linalg.eigh(a)).toThrow('the matrix at batch index [1, 49] holds NaN');
  });

  test.each([1, 3, 7, 40])('NaN and infinity in matrices of size %d end every iteration', (n) => {
    for (const value of [NaN, Infinity, -Infinity]) {
      const a = eye(n).add(noise(6, n, n).div(8 * n));
      const clean = a.clone();
      a.set([4, n - 1, 0], value);
      for (const name of ['svdvals', 'eigvalsh', 'pinv']) {
        if (Number.isNaN(value)) {
          expect(() => linalg[name](a)).toThrow('[4] holds NaN');
        } else {
          expect(linalg[name](a).get(4).isnan().all()).toBe(true);
          assertNear(linalg[name](a).get(':4'), linalg[name](clean).get(':4'), name);
        }
      }
      expect(linalg.qr(a).R.get(4).isfinite().all()).toBe(false);
      assertSame(linalg.inv(a).get(':4'), linalg.inv(clean).get(':4'));
      expect(() => linalg.cholesky(a)).toThrow('[4] is not positive definite');
    }
  });

  test('the triangle that is not read may hold anything', () => {
    for (const n of [3, 6, 40]) {
      const lower = eye(n)
        .add(noise(n, n).div(8 * n))
        .tril();
      const dirty = lower.maskedFill(sw.ones([n, n]).triu(1).bool(), NaN);
      const solve = (a) => linalg.solveTriangular(a, eye(n), { upper: false });
      for (const call of [linalg.cholesky, linalg.eigvalsh, solve]) assertSame(call(dirty), call(lower));
    }
  });
});

test('a matrix that many systems share is factored once', () => {
  // A copy of it for each system would take 20 GB.
  const a = sw.eye(500).mul(2);
  const b = sw.rand([20_000, 500, 1]);
  assert.ok(linalg.solve(a, b).mul(2).equal(b));
});
