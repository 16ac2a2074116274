const { Reference } = require('./reference');

/** What the base of a built tensor must hold once `values` are written to the elements at `positions`, in order. */
function afterWriting({ base, positions }, values) {
  const expected = Reference.of(base);
  positions.data.forEach((position, i) => (expected.data[position] = values.data[i]));
  return expected;
}

module.exports = { afterWriting };
