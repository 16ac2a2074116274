// One step of text generation: sampling a token for each beam, and keeping the KV cache. The original is sampling.py.
import * as sw from 'stridewise';

/** Makes the tokens in `history` less likely, in place. */
export function penalizeRepeats(logits, history, penalty) {
  const seen = logits.gather(1, history);
  return logits.scatter_(1, history, sw.where(seen.lt(0), seen.mul(penalty), seen.div(penalty)));
}

/** The chances of the `topK` best tokens, set to 0 once the better ones add up to `topP`, and those tokens. */
export function nucleus(logits, temperature, topK, topP) {
  const [values, tokens] = logits.topk(topK);
  const chances = values.div(temperature).softmax(1);
  return [chances.maskedFill(chances.cumsum(1).sub(chances).ge(topP), 0), tokens];
}

/** `logits` is `[beams, vocabulary]`, `history` is `[beams, length]`, and `draws` has a uniform number for each beam. */
export function sampleTokens(logits, history, draws, { penalty = 1.2, temperature = 0.8, topK = 40, topP = 0.9 } = {}) {
  const beams = draws.length;
  const scores = penalizeRepeats(sw.tensor(logits).view(beams, -1), sw.tensor(history).view(beams, -1), penalty);
  const [chances, tokens] = nucleus(scores, temperature, topK, topP);
  const totals = chances.cumsum(1);
  const picks = totals.lt(sw.tensor(draws).get(':', null).mul(totals.get(':', '-1:'))).sum(1, { keepdim: true });
  return tokens.gather(1, picks).int().toTypedArray();
}

/**
 * Writes one position of `cache`, a tensor of `[layers, beams, heads, length, width]` that lives from step to step.
 * Each beam then takes over the past of its parent.
 */
export function updateCache(cache, position, entries, parents) {
  const [layers, beams, heads, , width] = cache.shape;
  cache.set([':', ':', ':', position], sw.tensor(entries).view(layers, beams, heads, width));
  const filled = cache.narrow(3, 0, position + 1);
  filled.copy_(filled.get(':', parents));
}
