// The four ports in TensorFlow.js, with its own ops for whatever it has one for.
import { GREY, letterboxOf, MEAN, STD } from './letterbox.mjs';

export function image(width, height, side) {
  const { size, before, after } = letterboxOf(width, height, side);
  return ({ raw }, tf) => {
    const pixels = tf.tensor(new Float32Array(raw.rgba), [height, width, 4]);
    const planes = tf.transpose(tf.image.resizeBilinear(pixels, size, false, true), [2, 0, 1]);
    const borders = [[0, 0], ...before.map((length, i) => [length, after[i]])];
    const boxed = tf.unstack(tf.pad(tf.slice(planes, 0, 3), borders, GREY));
    // Its arithmetic is several times faster with scalars than with broadcast tensors.
    return tf.stack(boxed.map((plane, c) => tf.div(tf.sub(plane, MEAN[c]), STD[c]))).dataSync();
  };
}

export const detection =
  (anchors, { classes, maskShape: [count, height, width], maskStride, minScore, maxOverlap }) =>
  ({ raw }, tf) => {
    const rows = tf.tensor(raw.output, [4 + classes + count, anchors]);
    const best = tf.max(tf.slice(rows, 4, classes), 0).dataSync();
    const confident = [];
    for (let i = 0; i < anchors; i++) if (best[i] > minScore) confident.push(i);
    const found = tf.transpose(tf.gather(rows, confident, 1));
    const [centres, sides, classScores, weights] = tf.split(found, [2, 2, classes, count], 1);
    const [scores, labels] = [tf.max(classScores, 1), tf.argMax(classScores, 1)];
    const corners = tf.concat([tf.sub(centres, tf.div(sides, 2)), tf.add(centres, tf.div(sides, 2))], 1);
    const apart = tf.add(corners, tf.mul(tf.cast(tf.expandDims(labels, 1), 'float32'), 4096));
    const kept = tf.image.nonMaxSuppression(apart, scores, 1000, maxOverlap);
    const boxes = tf.gather(corners, kept);
    const logits = tf.matMul(tf.gather(weights, kept), tf.tensor(raw.prototypes, [count, height * width])).dataSync();
    // Its broadcast comparisons are far slower than this loop.
    const masks = new Uint8Array(logits.length);
    boxes.arraySync().forEach((box, i) => {
      const [left, top, right, bottom] = box.map((edge) => Math.max(0, Math.ceil(edge / maskStride)));
      for (let y = top; y < Math.min(bottom, height); y++) {
        const row = (i * height + y) * width;
        for (let x = left; x < Math.min(right, width); x++) masks[row + x] = logits[row + x] > 0;
      }
    });
    return [...[boxes, tf.gather(scores, kept), tf.gather(labels, kept)].map((tensor) => tensor.dataSync()), masks];
  };

export const sampling =
  (position, { penalty, temperature, topK, topP }) =>
  ({ cache, entries, logits, raw }, tf) => {
    // Its tensors cannot be written to, so the cache is rebuilt.
    const [layers, beams, heads, width] = entries.shape;
    const past = tf.slice(cache, 0, [-1, -1, -1, position, -1]);
    const filled = tf.concat([past, tf.tensor(raw.entries, [layers, beams, heads, 1, width])], 3);
    tf.gather(filled, tf.tensor(raw.parents), 1);

    const scores = raw.logits.slice();
    raw.history.forEach((token, i) => {
      const at = Math.floor(i / position) * logits.shape[1] + token;
      scores[at] = scores[at] < 0 ? scores[at] * penalty : scores[at] / penalty;
    });
    const { values, indices } = tf.topk(tf.tensor(scores, logits.shape), topK);
    const chances = tf.softmax(tf.div(values, temperature));
    const totals = tf.cumsum(tf.mul(chances, tf.cast(tf.less(tf.cumsum(chances, 1, true), topP), 'float32')), 1);
    const limits = tf.mul(tf.tensor(raw.draws, [beams, 1]), tf.slice(totals, [0, topK - 1]));
    const picks = tf.sum(tf.cast(tf.less(totals, limits), 'int32'), 1, true);
    const tokens = indices.dataSync();
    return picks.dataSync().map((pick, beam) => tokens[beam * topK + pick]);
  };

export const search =
  (k) =>
  ({ documents, hidden, raw }, tf) => {
    const weights = tf.tensor(Float32Array.from(raw.mask), [hidden.shape[0], 1, hidden.shape[1]]);
    const sums = tf.matMul(weights, tf.tensor(raw.hidden, hidden.shape));
    const means = tf.squeeze(tf.div(sums, tf.maximum(tf.sum(weights, 2, true), 1)), [1]);
    const queries = tf.div(means, tf.sqrt(tf.sum(tf.square(means), 1, true)));
    // Its product is only fast without the flags that transpose.
    const { values, indices } = tf.topk(tf.transpose(tf.matMul(documents, tf.transpose(queries))), k);
    return [values.dataSync(), indices.dataSync()];
  };
