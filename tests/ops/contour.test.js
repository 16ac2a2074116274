// What the recorded cases of contours cannot show: large masks, lifetimes, and our own rules.
const sw = require('stridewise');
const cv = require('stridewise/cv');
const { assertRefused, assertSame } = require('../support/compare');

const blank = (...shape) => sw.zeros(shape, { dtype: 'uint8' });
const triangle = () => sw.tensor([0, 0, 4, 1, 2, 3]).view(3, 2).int();

beforeEach(() => sw.manualSeed(0));

test('filling the contours of a noisy mask gives it back', () => {
  const mask = sw.rand(150, 333).lt(0.55);
  for (const method of [cv.CHAIN_APPROX_NONE, cv.CHAIN_APPROX_SIMPLE]) {
    const [contours] = cv.findContours(mask, cv.RETR_LIST, method);
    assertSame(cv.fillPoly(blank(150, 333), contours, 1), mask.byte());
  }
});

test('100,000 specks are as many components and contours', () => {
  sw.scope(() => {
    const mask = blank(500, 800).set(['::2', '::2'], 1);
    const [count, labels, stats] = cv.connectedComponentsWithStats(mask);
    expect(count).toBe(100_001);
    assertSame(labels.get('::2', '::2').flatten(), sw.arange(1, count).int());
    const [contours] = cv.findContours(mask, cv.RETR_TREE, cv.CHAIN_APPROX_SIMPLE);
    assertSame(sw.cat(contours).get('::-1', 0), stats.get('1:', ':2'));
  });
});

test('rings nest as deep as they are drawn', () => {
  const depth = sw.arange(1200).minimum(sw.arange(1200).flip(0));
  const rings = depth.get(':', null).minimum(depth).remainder(2).eq(0);
  const [, hierarchy] = cv.findContours(rings, cv.RETR_TREE, cv.CHAIN_APPROX_SIMPLE);
  assertSame(hierarchy.get(0, ':', 3), sw.arange(-1, 599).int());
});

test('approxPolyDP keeps exactly the corners of a long spiral', () => {
  const lengths = sw.arange(400).floorDivide(2).add(2).mul(3);
  const ways = sw.tensor([1, 0, 0, 1, -1, 0, 0, -1]).view(4, 2).int().repeat(100, 1);
  const pathOf = (steps) =>
    sw
      .cat([sw.zeros(1, 2), steps])
      .cumsum(0)
      .int()
      .unsqueeze(1);
  assertSame(
    cv.approxPolyDP(pathOf(ways.repeatInterleave(lengths, 0)), 0.5, false),
    pathOf(ways.mul(lengths.get(':', null))),
  );
});

test('results hold memory only until they are disposed', () => {
  const [mask, points] = [blank(9, 9).set(['::4', '::4'], 1), triangle()];
  const before = sw.memory().bytes;
  const [contours, hierarchy] = cv.findContours(mask, cv.RETR_LIST, cv.CHAIN_APPROX_NONE);
  const picture = cv.fillPoly(blank(5, 5), [points], 1);
  expect(cv.boundingRect(points)).toEqual([0, 0, 5, 4]);
  expect(cv.minAreaRect(points)).toHaveLength(3);
  const last = contours.pop();
  for (const tensor of [...contours, hierarchy, picture]) tensor.dispose();
  expect(last.tolist()).toEqual([[[0, 0]]]);
  last.dispose();
  expect(sw.memory().bytes).toBe(before);
});

test('fillPoly does not change what was computed from its picture before', () => {
  sw.scope(() => {
    const picture = sw.zeros(400, 400);
    const brighter = picture.add(1);
    cv.fillPoly(picture, [triangle()], 5);
    expect([picture.max().item(), brighter.max().item()]).toEqual([5, 1]);
  });
});

test('fillPoly takes corners at the ends of int32', () => {
  const [low, high] = [-(2 ** 31), 2 ** 31 - 1];
  const square = sw.tensor([low, low, high, low, high, high, low, high], { dtype: 'int32' }).view(4, 2);
  expect(cv.fillPoly(blank(7, 70), [square], 1).sum().item()).toBe(490);
});

test.each(['contourArea', 'boundingRect', 'convexHull', 'minAreaRect'])(
  '%s refuses points that are not finite',
  (name) => {
    for (const value of [NaN, Infinity, -Infinity]) {
      for (const place of [0, 3, 5]) {
        const points = triangle().float();
        points.view(-1).set(place, value);
        expect(() => cv[name](points)).toThrow(/finite/);
      }
    }
  },
);

let small, corners, distant;
beforeEach(() => void ([small, corners, distant] = [blank(5, 5), triangle(), sw.full([3, 2], 2n ** 40n)]));

test.each([
  ['another approximation', () => cv.findContours(small, 0, 3), 'argument', /approxPolyDP/],
  ['labels of 16 bits', () => cv.connectedComponentsWithStats(small, { ltype: 2 }), 'argument', /CV_32S/],
  ['points beyond int32', () => cv.arcLength(distant, true), 'argument', /int32/],
  ['a polygon outside a list', () => cv.fillPoly(small, corners, 1), 'argument', /\[points\]/],
  ['smooth lines', () => cv.fillPoly(small, [corners], 1, { lineType: 16 }), 'argument', /LINE_8/],
  ['a box that is not finite', () => cv.boxPoints([[0, 0], [1, NaN], 0]), 'argument', /finite/],
])('refuses %s', (_, run, code, message) => {
  assertRefused(run, code, message);
});
