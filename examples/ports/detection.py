"""Detection decoding for a YOLO-style segmentation model."""

import torch


def to_corners(boxes):
    centres, half = boxes[:2], boxes[2:] / 2
    return torch.cat([centres - half, centres + half])


def suppress(corners, labels, limit):
    low, high = corners[:2], corners[2:]
    sides = torch.minimum(high[:, :, None], high[:, None]) - torch.maximum(low[:, :, None], low[:, None])
    shared = sides.relu_().prod(0)
    areas = (high - low).prod(0)
    overlaps = shared / (areas[:, None] + areas - shared) > limit
    beats = overlaps.logical_and_(labels[:, None] == labels).triu_(1)
    kept = torch.ones_like(labels, dtype=torch.bool)
    while True:
        unbeaten = beats[kept].any(0).logical_not_()
        if unbeaten.equal(kept):
            return kept
        kept = unbeaten


def to_masks(weights, prototypes, corners):
    masks = torch.zeros(weights.size(1), *prototypes.shape[1:], dtype=torch.bool)
    cells = corners.T.ceil().clamp(min=0).int().tolist()
    for i, (left, top, right, bottom) in enumerate(cells):
        patch = prototypes[:, top:bottom, left:right].transpose(0, 1)
        masks[i, top:bottom, left:right] = weights[:, i] @ patch > 0
    return masks


def decode_detections(output, prototypes, classes, mask_shape, mask_stride=4, min_score=0.25, max_overlap=0.45):
    rows = output.view(4 + classes + mask_shape[0], -1)
    best = rows[4 : 4 + classes].amax(0)
    confident = (best > min_score).nonzero()[:, 0]
    found = rows[:, confident[best[confident].argsort(descending=True, stable=True)[:1000]]]
    scores, labels = found[4 : 4 + classes].max(0)
    corners = to_corners(found[:4])
    kept = suppress(corners, labels, max_overlap)
    boxes = corners[:, kept]
    masks = to_masks(found[4 + classes :, kept], prototypes.view(mask_shape), boxes / mask_stride)
    return boxes.T, scores[kept], labels[kept].int(), masks
