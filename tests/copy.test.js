const { build, forAll, tensors } = require('./support/arbitraries');
const { assertSame } = require('./support/compare');

test('clone keeps the values of any layout', () => {
  forAll([tensors({ range: 'bits' })], (recipe) => {
    const { tensor, reference } = build(recipe);
    assertSame(tensor.clone(), reference);
  });
});
