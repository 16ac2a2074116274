"""The ops of torchvision.ops."""

import torch.nn.functional as F
from kit import *
from torchvision.ops.boxes import _batched_nms_vanilla

WIDE = [torch.float32, torch.float64]
UPRIGHT = ["xyxy", "xywh", "cxcywh"]
ROTATED = {"xywhr": 5, "cxcywhr": 5, "xyxyxyxy": 8}


def boxes(g, *batch, dtype, side=20):
    """Corners on a coarse grid, so that some are equal. A few boxes are inside out, and a few lie outside."""
    low = (torch.rand(*batch, 2) * side * 4.4).round() / 4 - side / 10
    corners = torch.cat([low, low + (torch.rand(*batch, 2) * side * 3).round() / 4 - 1], -1)
    corners = (corners if dtype.is_signed else corners.abs()).to(dtype)
    return corners.mT.contiguous().mT if batch and g.chance(0.3) else corners


def scored(g):
    count, dtype = g.shape(1, 1)[0], g.dtype(WIDE)
    return boxes(g, count, dtype=dtype, side=g.pick(5, 20, 200)), torch.randperm(count).to(dtype)


def threshold(g):
    return g.pick(0, 0.1, 0.25, 0.45, 0.5, 1, -0.5)


def draw_batched_nms(g):
    corners, scores = scored(g)
    return call(corners, scores, g.indices(g.pick(1, 3, 80), scores.shape), threshold(g))


def within_categories(name, *args):
    """For few boxes torchvision moves the categories apart, which negative coordinates defeat."""
    return _batched_nms_vanilla(*args)


def draw_box_iou(g):
    *batch, rows, columns = g.shape(2, 3)
    first, second = (g.dtype([*WIDE, torch.int16, torch.int64]) for _ in range(2))
    others = boxes(g, *g.broadcastable(batch), columns, dtype=second)
    return call(boxes(g, *batch, rows, dtype=first), others, **g.some(fmt=g.pick(*UPRIGHT)))


def draw_box_convert(g):
    formats = g.pick(UPRIGHT, list(ROTATED))
    given = g.pick(*formats)
    dtype = g.dtype(WIDE if given in ROTATED else [*FLOATS, torch.int32, torch.int64])
    x = g.new([*g.shape(0, 2), ROTATED.get(given, 4)], dtype, tame=True)
    return call(x, given, g.pick(*formats))


def draw_roi_align(g):
    x = g.tensor(4, 4, WIDE, tame=True)
    # torchvision weighs pixels that a sample does not touch by 0, which makes NaN of an infinite one.
    require(x.numel() and x.isfinite().all() and max(x.shape[2:]) <= 300 and x.shape[0] <= 20)
    scale = g.pick(1, 0.5, 0.3)
    each = [boxes(g, g.integer(0, 2), dtype=x.dtype, side=max(x.shape[2:]) / scale) for _ in x]
    rois = each if g.chance() else torch.cat([F.pad(part, [1, 0], value=i) for i, part in enumerate(each)])
    size = g.pick(g.integer(1, 3), [g.integer(1, 3), g.integer(1, 7)])
    keywords = g.some(sampling_ratio=g.integer(0, 3), aligned=True)
    # torchvision may ask for a negative number of samples in a box that is inside out.
    require(keywords.get("sampling_ratio") or all((part[:, 2:] >= part[:, :2]).all() for part in each))
    return call(x, rois, size, scale, **keywords)


operands(
    boxes="sw.rand([R, 4]).add(0.1).cumsum(1).mul(20).to(DTYPE)",
    manyBoxes="x.reshape([-1, 4])",
    rois="sw.pad(boxes.narrow(0, 0, 4), [1, 0])",
)
op("vision.nms", lambda g: call(*scored(g), threshold(g)), quadratic=True, sweep="vision.OP(weights.narrow(1, 0, 4), row, 0.5)")
op("vision.batched_nms", draw_batched_nms, by=within_categories, quadratic=True, sweep="vision.OP(weights.narrow(1, 0, 4), row, columns.remainder(5), 0.5)")
op("vision.box_iou", draw_box_iou, CLOSE, quadratic=True, sweep="vision.OP(boxes, weights.narrow(1, 0, 4))")
op(
    "vision.box_area",
    lambda g: call(g.new([*g.shape(0, 2), g.pick(4, 4, 6)], g.dtype()), **g.some(fmt=g.pick(*UPRIGHT))),
    sweep="vision.OP(manyBoxes)",
)
op("vision.box_convert", draw_box_convert, SUMMED, samples=12, sweep="vision.OP(manyBoxes, 'cxcywh', 'xyxy')")
op(
    "vision.clip_boxes_to_image",
    lambda g: call(g.new([*g.shape(0, 2), g.pick(4, 4, 8)], g.dtype()), [g.integer(1, 9), g.pick(g.integer(1, 9), 2.5)]),
    ANY_ZERO,
    sweep="vision.OP(manyBoxes, [30, 40])",
)
op("vision.masks_to_boxes", lambda g: call(g.tensor(3, 3)), sweep="vision.OP(x.unsqueeze(0))")
op("vision.roi_align", draw_roi_align, SUMMED, within=3, samples=10, sweep="vision.OP(x.unsqueeze(0).unsqueeze(0), rois, 7)")


@cases
def suppression():
    # Their IoU is 1/10, which float32 rounds up.
    pair, scores = torch.tensor([[0.0, 0, 10, 1], [0, 0, 1, 1]]), torch.tensor([1.0, 2])
    yield case("vision.nms", pair, scores, 0.1)
    yield case("vision.nms", pair.double(), scores.double(), 0.1)
    wild = torch.tensor([[0, 0, math.nan, 1], [0, 0, math.inf, 1], [0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 1, 1]])
    yield case("vision.nms", wild, torch.tensor([5, 4, 3, math.nan, 1]), 0.5)
    yield close("vision.box_iou", wild, wild)
    yield case("vision.nms", pair, scores[:1], 0.5).refused("shape")
    yield case("vision.nms", pair.long(), scores, 0.5).refused("dtype")
    yield case("vision.batched_nms", pair[:0], scores[:0], indices(1, 0), 0.5)
    # Moved by the largest coordinate and 1, the second box would lie on the first.
    apart = torch.tensor([[0.0, 0, 4, 4], [-5, -5, -1, -1]])
    yield case("vision.batched_nms", apart, scores, torch.tensor([0, 1]), 0.5).by(_batched_nms_vanilla)


@cases
def formats():
    for given, width in ROTATED.items():
        for wanted in ROTATED:
            yield case("vision.box_convert", data(2, width, dtype=torch.int32, high=80), given, wanted)
    yield case("vision.box_convert", data(2, 4), "xyxy", "xywhr").refused("argument")
    yield case("vision.box_convert", data(2, 5), "xyxy", "xywh").refused("shape")
    yield case("vision.masks_to_boxes", torch.tensor([[[0, 0], [0, 0]], [[0, 0], [0, 1]]]))
    for dtype in (torch.float32, torch.int64):
        yield case("vision.clip_boxes_to_image", data(3, 4, dtype=dtype), [2.5, 4])
    yield case("vision.masks_to_boxes", torch.zeros(2, 0, 2))
    yield close("vision.roi_align", data(1, 19, 2, 3), torch.tensor([[0, -30.5, -9, 40, 2]]), [1, 2])
    yield close("vision.roi_align", data(1, 1, 4, 5).half(), torch.tensor([[0, 0, 0, 4, 2]]).half(), 2)
    yield case("vision.roi_align", data(1, 1, 2, 2), data(1, 4), 2).refused("shape")
