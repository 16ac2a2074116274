const { createHash } = require('node:crypto');
const sw = require('stridewise');

/** A short text that is the same for results with the same dtypes, shapes and bits. */
function digestOf(result) {
  const hash = createHash('sha1');
  for (const part of [result].flat(Infinity)) {
    if (!(part instanceof sw.Tensor)) {
      hash.update(String(part));
      continue;
    }
    const values = part.toTypedArray();
    // WASM leaves the bits of a NaN open.
    if (/float|complex/.test(part.dtype))
      for (let i = 0; i < values.length; i++) if (values[i] !== values[i]) values[i] = NaN;
    hash.update(`${part.dtype}[${part.shape}]`).update(values);
  }
  return hash.digest('hex');
}

module.exports = { digestOf };
