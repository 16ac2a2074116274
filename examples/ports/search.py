"""Embedding search: pooling an encoder's output, and finding the nearest documents by cosine."""

import torch.nn.functional as F


def embed(hidden, mask, count):
    weights = mask.view(count, 1, -1).float()
    sums = weights @ hidden.view(count, weights.size(2), -1)
    return F.normalize((sums / weights.sum(2, keepdim=True).clamp(min=1))[:, 0])


def search(documents, hidden, mask, count, k=10):
    scores, ids = (embed(hidden, mask, count) @ documents.T).topk(k)
    return scores, ids.int()
