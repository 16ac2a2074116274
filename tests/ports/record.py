"""Runs the PyTorch originals of examples/ports on small seeded inputs, and writes expected.jsonl.

`record.py speech face` records only those ports. Each imports its original itself, so a Python needs only the libraries
of those that it records.
"""

import json
import sys
from pathlib import Path

import torch

HERE = Path(__file__).parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parents[1] / "examples" / "ports"))


def noise(*shape):
    """Multiples of 1/64, which are short as text."""
    return (torch.randn(shape) * 64).round() / 64


def images():
    from image import prepare_image

    for width, height, side in [(21, 13, 10), (3, 7, 12)]:
        rgba = torch.randint(256, (height, width, 4), dtype=torch.uint8)
        yield dict(rgba=rgba, width=width, height=height, side=side), [prepare_image(rgba, width, height, side)]


def detections():
    from detection import decode_detections

    anchors, classes, mask_shape = 48, 2, [3, 6, 7]
    for top_score in (1, 0.2):
        boxes = noise(4, anchors) * torch.tensor([[5], [4], [1], [1]]) + 12
        scores = (torch.randperm(classes * anchors).view(classes, anchors) * top_score).round() / 128
        output, prototypes = torch.cat([boxes, scores, noise(3, anchors)]), noise(*mask_shape)
        inputs = dict(output=output, prototypes=prototypes, classes=classes, maskShape=mask_shape)
        yield inputs, decode_detections(output, prototypes, classes, mask_shape)


def samples():
    from sampling import sample_tokens

    beams, vocabulary = 12, 50
    logits = torch.stack([torch.randperm(vocabulary) for _ in range(beams)]) / 8 - 4
    history, draws = torch.randint(vocabulary, (beams, 9), dtype=torch.int32), torch.rand(beams)
    yield dict(logits=logits, history=history, draws=draws), [sample_tokens(logits.clone(), history, draws)]


def caches():
    from sampling import update_cache

    cache, entries, parents = noise(2, 3, 2, 4, 2), noise(2, 3, 2, 2), torch.tensor([2, 0, 0], dtype=torch.int32)
    updated = cache.clone()
    update_cache(updated, 2, entries, parents)
    yield dict(cache=cache, shape=cache.shape, position=2, entries=entries, parents=parents), [updated]


def searches():
    from search import embed, search

    def texts(count, tokens=4):
        mask = torch.arange(tokens) < torch.randint(1, tokens + 1, (count, 1))
        return dict(hidden=noise(count, tokens, 6), mask=mask.int(), count=count)

    documents, queries = texts(14), texts(3)
    yield dict(documents=documents, queries=queries, k=4), search(embed(**documents), **queries, k=4)


def latents():
    from diffusion import sample_latents

    def predict_noise(scaled, timestep):
        """Stands in for a model, with steps that JavaScript rounds alike."""
        plain, prompted = scaled.chunk(2)
        return torch.cat([plain, prompted + timestep / 65536])

    for shape, seed, steps in [([1, 4, 4, 4], 42, 20), ([2, 1, 2, 3], 7, 4)]:
        yield dict(shape=shape, seed=seed, steps=steps), [sample_latents(predict_noise, shape, seed, steps)]


def features():
    from speech import log_mel

    for length, samples, mels in [(500, 960, 80), (500, 320, 128)]:
        audio = ((torch.arange(length) ** 2 / 900).sin() * 32).round() / 64 + noise(length) / 4
        yield dict(audio=audio, mels=mels, samples=samples), [log_mel(audio, mels, samples)]


def voices():
    from speaker import speaker_features

    pcm = (torch.arange(2000) ** 2 / 3000).sin()[:, None] * 900 + torch.randn(2000, 2) * 300
    yield dict(pcm=pcm.short()), [speaker_features(pcm.short())]


def faces():
    from face import crop_face, paste_face

    width, height, side = 19, 14, 16
    rgba = torch.randint(256, (height, width, 4), dtype=torch.uint8)
    landmarks = torch.tensor([9, 5, 13.5, 6.5, 10.5, 8.25, 8, 10, 11.5, 11.25])
    frame, face = dict(rgba=rgba, width=width, height=height, landmarks=landmarks, side=side), noise(3, side, side)
    yield dict(**frame, face=face), [crop_face(**frame), paste_face(**frame, face=face)]


def frames():
    from video import prepare_frame

    for width, height, side in [(20, 10, 9), (4, 6, 10)]:
        nv12 = torch.randint(256, (width * height * 3 // 2,), dtype=torch.uint8)
        yield dict(nv12=nv12, width=width, height=height, side=side), [prepare_frame(nv12.numpy(), width, height, side)]


def clip_inputs():
    from clip import preprocess

    for width, height, side in [(23, 14, 8), (5, 8, 9)]:
        rgba = torch.randint(256, (height, width, 4), dtype=torch.uint8)
        yield dict(rgba=rgba, width=width, height=height, side=side), [preprocess(rgba.numpy().tobytes(), width, height, side)]


def texts():
    from ocr import find_text

    # A slanted line of text, an upright one, one that is too faint, and a speck.
    y, x = torch.arange(20)[:, None], torch.arange(26)
    probabilities = (((y - x / 4 - 3).abs() < 3) & (x > 2) & (x < 17)) * (0.875 + x / 128)
    probabilities[6:18, 21:24], probabilities[13:17, 2:12], probabilities[18, 16] = 1, 0.375, 1
    rgba = torch.randint(256, (15, 21, 4), dtype=torch.uint8)
    found = find_text(rgba.numpy(), probabilities.numpy())
    parts = [(box, [score], torch.tensor(crop.shape[:2]).int(), crop.copy()) for box, score, crop in found]
    inputs = dict(rgba=rgba, width=21, height=15, probabilities=probabilities, mapShape=probabilities.shape)
    yield inputs, [torch.as_tensor(part) for one in parts for part in one]


def encode(tensor):
    return {"dtype": str(tensor.dtype).removeprefix("torch."), "values": tensor.flatten().tolist()}


def record(port):
    torch.manual_seed(0)
    return [
        json.dumps({"port": port, "inputs": inputs, "results": results}, default=encode, separators=(",", ":"))
        for inputs, results in PORTS[port]()
    ]


PORTS = {
    "image": images,
    "video": frames,
    "clip": clip_inputs,
    "detection": detections,
    "sampling": samples,
    "cache": caches,
    "search": searches,
    "diffusion": latents,
    "speech": features,
    "speaker": voices,
    "face": faces,
    "ocr": texts,
}

expected = HERE / "expected.jsonl"
lines = {port: [] for port in PORTS}
for line in expected.read_text().splitlines():
    lines.get(json.loads(line)["port"], []).append(line)
lines |= {port: record(port) for port in sys.argv[1:] or PORTS}
expected.write_text("".join(f"{line}\n" for own in lines.values() for line in own))
