// Embedding search: pooling an encoder's output, and finding the nearest documents by cosine. The original is search.py.
import * as sw from 'stridewise';

/** Unit vectors for `count` texts. `hidden` is `[count, tokens, width]`, and `mask` is 0 for padding tokens, else 1. */
export function embed(hidden, mask, count) {
  const weights = sw.tensor(mask).view(count, 1, -1).float();
  const sums = weights.matmul(sw.tensor(hidden).view(count, weights.size(2), -1));
  return sw.normalize(sums.div(weights.sum(2, { keepdim: true }).clamp({ min: 1 })).get(':', 0));
}

/** The `k` best matches of each query among `documents`, a tensor from `embed` that lives from search to search. */
export function search(documents, hidden, mask, count, k = 10) {
  const [scores, ids] = embed(hidden, mask, count).matmul(documents.T).topk(k);
  return { scores: scores.toTypedArray(), ids: ids.int().toTypedArray() };
}
