// The four ports as ONNX graphs, each of which runs in one call.
import { GREY, letterboxOf, MEAN, STD } from './letterbox.mjs';

const rowsOf = (op, tensor, begin, end, axis = 0) => op.Slice(tensor, [begin], [end], [axis]);

export function image(width, height, side) {
  const { size, before, after } = letterboxOf(width, height, side);
  const finish = (op, planes) => {
    const boxed = op.Pad(op.Cast(planes, { to: 'float32' }), [0, 0, ...before, 0, 0, ...after], GREY);
    return op.Div(op.Sub(boxed, op.float(MEAN, [3, 1, 1])), op.float(STD, [3, 1, 1]));
  };
  const toPlanes = (op, pixels) => rowsOf(op, op.Transpose(pixels, { perm: [0, 3, 1, 2] }), 0, 3, 1);
  const resize = (op, tensor, sizes) => op.Resize(tensor, null, null, sizes, { mode: 'linear' });
  return [
    ({ rgba }, op) => finish(op, toPlanes(op, resize(op, op.Unsqueeze(rgba, [0]), [1, ...size, 4]))),
    ({ rgba }, op) => finish(op, resize(op, toPlanes(op, op.Unsqueeze(rgba, [0])), [1, 3, ...size])),
  ];
}

export const detection =
  ({ classes, maskShape: [count, height, width], maskStride, minScore, maxOverlap }) =>
  ({ output, prototypes }, op) => {
    const best = op.ReduceMax(rowsOf(op, output, 4, 4 + classes), [0], { keepdims: 0 });
    const confident = op.Squeeze(op.NonZero(op.Greater(best, minScore)), [0]);
    const found = op.Transpose(op.Gather(output, confident, { axis: 1 }));
    const columns = (begin, end) => rowsOf(op, found, begin, end, 1);
    const [scores, labels] = [op.Gather(best, confident), op.ArgMax(columns(4, 4 + classes), { axis: 1 })];
    const [centres, half] = [columns(0, 2), op.Div(columns(2, 4), 2)];
    const corners = op.Concat(op.Sub(centres, half), op.Add(centres, half), { axis: 1 });
    const apart = op.Unsqueeze(op.Add(corners, op.Mul(op.Cast(labels, { to: 'float32' }), 4096)), [0]);
    const chosen = op.NonMaxSuppression(apart, op.Unsqueeze(scores, [0, 1]), [1000], maxOverlap);
    const kept = op.Gather(chosen, op.int(2), { axis: 1 });
    const boxes = op.Gather(corners, kept);
    const logits = op.MatMul(
      op.Gather(columns(4 + classes, 4 + classes + count), kept),
      op.Reshape(prototypes, [count, -1]),
    );
    const edge = (i) => op.Unsqueeze(op.Div(rowsOf(op, boxes, i, i + 1, 1), maskStride), [2]);
    const between = (at, i) => op.And(op.GreaterOrEqual(at, edge(i)), op.Less(at, edge(i + 2)));
    const [across, down] = [between(op.Range(0, width, 1), 0), between(op.Unsqueeze(op.Range(0, height, 1), [1]), 1)];
    const masks = op.And(op.And(op.Greater(op.Reshape(logits, [-1, height, width]), 0), across), down);
    return [boxes, op.Gather(scores, kept), op.Gather(labels, kept), masks];
  };

export const sampling =
  (position, { penalty, temperature, topK, topP }) =>
  ({ logits, history, draws, cache, entries, parents }, op) => {
    // A graph keeps no state. It is spared copying the cache in and out, and only has to build the new one.
    const filled = op.Concat(rowsOf(op, op.weight(cache), 0, position, 3), op.Unsqueeze(entries, [3]), { axis: 3 });
    const sample = rowsOf(op, op.Reshape(op.Gather(filled, parents, { axis: 1 }), [-1]), 0, 1);

    const axis = { axis: 1 };
    const seen = op.GatherElements(logits, history, axis);
    const lowered = op.Where(op.Less(seen, 0), op.Mul(seen, penalty), op.Div(seen, penalty));
    const [values, tokens] = op.TopK(op.ScatterElements(logits, history, lowered, axis), [topK], { outputs: 2 });
    const chances = op.Softmax(op.Div(values, temperature));
    const inside = op.Less(op.CumSum(chances, op.int(1), { exclusive: 1 }), topP);
    const totals = op.CumSum(op.Where(inside, chances, 0), op.int(1));
    const limits = op.Mul(op.Unsqueeze(draws, [1]), rowsOf(op, totals, topK - 1, topK, 1));
    const picks = op.ReduceSum(op.Cast(op.Less(totals, limits), { to: 'int64' }), [1]);
    return [op.GatherElements(tokens, picks, axis), sample];
  };

export const search =
  (k) =>
  ({ documents, hidden, mask }, op) => {
    const weights = op.Unsqueeze(op.Cast(mask, { to: 'float32' }), [1]);
    const means = op.Squeeze(op.Div(op.MatMul(weights, hidden), op.Max(op.ReduceSum(weights, [2]), 1)), [1]);
    const queries = op.Div(means, op.ReduceL2(means, [1]));
    return op.TopK(op.Gemm(queries, op.weight(documents), { transB: 1 }), [k], { outputs: 2 });
  };
