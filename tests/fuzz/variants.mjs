// Ways to make a call that must not change its answer. Given the expected result, if the call takes `out`, each says
// what to pass for an input and for `out`.
import { createRequire } from 'node:module';

const sw = createRequire(import.meta.url)('stridewise');

/** A copy with the same dim order, in which every stride is negative. PyTorch has no such tensor. */
const mirrored = (x) =>
  x
    .clone()
    .get(...x.shape.map(() => '::-1'))
    .copy_(x);

/** A copy in which true is any byte but 0. */
function withLooseBools(x) {
  if (x.dtype !== 'bool') return x;
  return sw.arange(x.numel()).mul_(37).remainder_(255).add_(1).byte().view(x.shape).mul_(x).view('bool');
}

/** `out` lies on the same bytes as the first input. */
function overlapping(result) {
  if (!result) return {};
  const count = result.shape.reduce((product, size) => product * size, 1);
  let words;
  const place = (dtype, shape, size) => words.view(dtype).narrow(0, 0, size).view(shape);
  return {
    input(x) {
      if (words) return x;
      words = sw.ones(Math.max(count, x.numel()), { dtype: 'int64' });
      return place(x.dtype, x.shape, x.numel()).copy_(x);
    },
    out: () => words && place(result.dtype, result.shape, count),
  };
}

export const VARIANTS = {
  plain: () => ({}),
  mirrored: () => ({ input: mirrored }),
  'loose bools': () => ({ input: withLooseBools }),
  'mirrored out': (result) => ({ out: () => mirrored(sw.ones(result.shape, { dtype: result.dtype })) }),
  'overlapping out': overlapping,
};
