"""One step of text generation: sampling a token for each beam, and keeping the KV cache."""

import torch


def penalize_repeats(logits, history, penalty):
    seen = logits.gather(1, history)
    return logits.scatter_(1, history, torch.where(seen < 0, seen * penalty, seen / penalty))


def nucleus(logits, temperature, top_k, top_p):
    values, tokens = logits.topk(top_k)
    chances = (values / temperature).softmax(1)
    return chances.masked_fill(chances.cumsum(1) - chances >= top_p, 0), tokens


def sample_tokens(logits, history, draws, penalty=1.2, temperature=0.8, top_k=40, top_p=0.9):
    beams = len(draws)
    scores = penalize_repeats(logits.view(beams, -1), history.view(beams, -1).long(), penalty)
    chances, tokens = nucleus(scores, temperature, top_k, top_p)
    totals = chances.cumsum(1)
    picks = (totals < draws[:, None] * totals[:, -1:]).sum(1, keepdim=True)
    return tokens.gather(1, picks).int()


def update_cache(cache, position, entries, parents):
    layers, beams, heads, _, width = cache.shape
    cache[:, :, :, position] = entries.view(layers, beams, heads, width)
    filled = cache[:, :, :, : position + 1]
    filled.copy_(filled[:, parents])
