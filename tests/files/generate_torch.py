"""Writes torch-fixtures.jsonl: files as torch.save writes them, each with what torch.load gives for it."""

import argparse
import base64
import collections
import io
import json
import os
import pickle
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from torch import nn

DTYPES = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 uint16 uint32 uint64".split()
LEGACY = {"_use_new_zipfile_serialization": False}


def text(data):
    return base64.b64encode(data).decode()


def contents(value, storages):
    """As `torchContentsOf` in fixtures.js. Storages are numbered as they are met, and kept so that no address recurs."""
    if torch.is_tensor(value):
        packed = torch.empty(value.numel(), dtype=value.dtype).copy_(value.detach().reshape(-1))
        return {
            "dtype": str(value.dtype).removeprefix("torch."),
            "layout": [list(value.shape), list(value.stride()), value.storage_offset()],
            "storage": storages.setdefault(value.untyped_storage()._cdata, (len(storages), value))[0],
            "bytes": text(packed.view(torch.uint8).numpy().tobytes()),
        }
    if isinstance(value, (np.ndarray, np.complexfloating, complex)):
        array = np.asarray(value)
        tensor = torch.from_numpy(array.astype(array.dtype.newbyteorder("=")))
        # NumPy gives an empty array strides of 0.
        return contents(tensor if array.size else tensor.new_empty(array.shape), storages)
    if isinstance(value, np.generic):
        return contents(value.item(), storages)
    if isinstance(value, np.dtype):
        return value.name
    if isinstance(value, (bytes, bytearray)):
        return {"bytes": text(value)}
    if isinstance(value, (set, frozenset)):
        return {"set": sorted(json.dumps(contents(item, storages), separators=(",", ":")) for item in value)}
    if isinstance(value, dict):
        if any(key is None or isinstance(key, (tuple, bool, bytes)) for key in value):
            return {"map": contents(list(value.items()), storages)}
        return {"dict": [[str(key), contents(item, storages)] for key, item in value.items()]}
    if isinstance(value, (list, tuple)):
        return [contents(item, storages) for item in value]
    if isinstance(value, (torch.dtype, torch.device, torch.layout, torch.qscheme)):
        return str(value).removeprefix("torch.")
    if isinstance(value, int) and abs(value) >= 2**53:
        return {"bigint": str(value)}
    if isinstance(value, float) and not np.isfinite(value):
        return {"number": json.dumps(value)}
    return value


def saved(value, **keywords):
    file = io.BytesIO()
    torch.save(value, file, **keywords)
    return file.getvalue()


def readable(name, file, value=None):
    if value is None:
        value = torch.load(io.BytesIO(file), map_location="cpu", weights_only=False)
    return {"name": name, "file": text(file), "contents": contents(value, {})}


def refused(name, file, message):
    return {"name": name, "file": text(file), "refused": message}


def blocked(name, other, message, **keywords):
    """A file with `other` under keys at several depths, each of which must be refused with `message`."""
    x, holder = torch.ones(2), [1, other]
    rest = {"x": x, "state": {"model": {"w": x}, "runs": [{"step": 3}]}}
    whole = {"other": other, "x": x, "state": {"list": holder, "model": {"w": x}, "runs": [{"then": holder, "step": 3}]}}
    return {**readable(name, saved(whole, **keywords), rest), "blocked": message}


def rezipped(file, change=lambda name, data: data, method=zipfile.ZIP_STORED):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(file)) as source, zipfile.ZipFile(result, "w") as target:
        for name in reversed(source.namelist()):
            target.writestr(zipfile.ZipInfo(name), change(name, source.read(name)), method)
    return result.getvalue()


class Call:
    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call


def checkpoint():
    model = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2))
    optimizer = torch.optim.Adam(model[0].parameters())
    model(torch.randn(3, 2)).sum().backward()
    optimizer.step()
    return {"epoch": 3, "model": model.state_dict(), "optimizer": optimizer.state_dict(), "loss": 0.25}


def scheduler():
    optimizer = torch.optim.SGD([torch.ones(1, requires_grad=True)])
    return torch.optim.lr_scheduler.MultiStepLR(optimizer, [30, 80, 80]).state_dict()


def other_plain_values():
    return {
        "counters": [collections.Counter("abca"), collections.Counter()],
        "sets": [{1, "a", None, (2, 3)}, set()],
        "bytes": [bytes(range(256)), b"a", bytearray(b"\xff\0")],
        "complex": 1 - 2.5j,
        "keys": {(1, 2): "pair", None: 0, True: [], b"k": 1, "a": {"b": 2}},
        "torch": [torch.strided, torch.sparse_coo, torch.float8_e4m3fn, torch.qint8, torch.per_tensor_affine],
    }


def numpy_values():
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    dtypes = [dtype for dtype in DTYPES if dtype != "bfloat16"] + ["complex64", "complex128"]
    return {
        "dtypes": [np.array([0, 1, 100.5]).astype(dtype) for dtype in dtypes],
        "layouts": [x, x.T, x.transpose(1, 0, 2), x[:, ::-2], x[:0], np.array(7), x.astype(">f8"), x.astype(">c8")],
        "scalars": [np.array(100.5).astype(dtype)[()] for dtype in dtypes] + [np.int64(-(2**60)), np.str_("é🙂")],
        "keys": {np.int64(3): np.dtype("uint8"), np.str_("cat"): {np.float32(0.5)}},
    }


def readable_fixtures():
    x = torch.arange(24.0).view(2, 3, 4)
    yield readable("one tensor", saved(x))
    every = {dtype: torch.tensor([0, 1, 100.5]).to(getattr(torch, dtype)) for dtype in DTYPES}
    yield readable("every dtype", saved(every))
    yield readable("every dtype, legacy", saved(every, **LEGACY), every)
    yield readable("a checkpoint", saved(checkpoint()))
    views = [x, x[1], x.permute(2, 0, 1), x[:, ::2, 1], x[0, 0, 3], x[0, :1].expand(3, 4), x[2:], x, torch.empty(0, 2)]
    yield readable("views", saved(views))
    yield readable("views, legacy", saved(views, **LEGACY))
    words = torch.arange(6).to(torch.uint16)
    yield readable("one storage as two dtypes", saved([words[1:], words.view(torch.uint32)]))
    yield readable("a pending negation", saved(torch.tensor([1 + 2j, 3 - 4j]).conj().imag))
    z = torch.tensor([[1 + 2j, 3 - 4j], [0.5j, -6]])
    spectra = [z, z.T[1:], z.cdouble(), z.real.clone()]
    yield readable("complex", saved(spectra))
    yield readable("complex, legacy", saved(spectra, **LEGACY))
    # A tensor with a flag gets a storage of its own, so each has one in the file too.
    flagged = [z.clone().conj(), z.cdouble().mH, z.clone()._neg_view(), z.clone().conj()._neg_view()]
    yield readable("a pending conjugation", saved(flagged))
    both = [z.conj(), z._neg_view(), z.conj()._neg_view()]
    yield readable("one storage under several flags", saved(both), [x.resolve_conj().resolve_neg() for x in both])

    noted, tagged = nn.Parameter(torch.ones(2)), torch.zeros(2, requires_grad=True)
    noted.note = tagged.note = "kept in Python only"
    yield readable("parameters and attributes", saved([nn.Parameter(x), noted, tagged, nn.Buffer(torch.ones(1))]))

    plain = {
        "integers": [0, 255, 256, 65536, -1, 2**31, -(2**31) - 1, 2**53 - 1, 2**53, -(2**70)],
        "floats": (0.1, -2.5e300, float("inf"), float("nan")),
        "others": [None, True, False, (), (1,), (1, 2), (1, 2, 3), [], {}, [[7]], "é" * 200],
        "torch": [x.shape, torch.bfloat16, torch.device("cpu"), torch.device("cuda", 1)],
        "keys": {7: x[0, 0], 0.5: 1, "__proto__": {"a": 1}, "constructor": 2, "then": 3, "": 4, "\ufeffid": 5, "重み🙂": 6},
    }
    for protocol in range(1, 6):
        yield readable(f"protocol {protocol}", saved(plain, pickle_protocol=protocol))
    for protocol in [1, 2, 5]:
        yield readable(f"protocol {protocol}, legacy", saved(plain, pickle_protocol=protocol, **LEGACY))
    for name, value in {"a scheduler": scheduler(), "other plain values": other_plain_values()}.items():
        file = saved(value)
        yield readable(name, file, torch.load(io.BytesIO(file), weights_only=True))
    for protocol in [1, 2, 3, 5]:
        more = [other_plain_values(), frozenset([1]), b"", bytearray()]
        yield readable(f"more plain values, protocol {protocol}", saved(more, pickle_protocol=protocol))
    for protocol in [2, 5]:
        yield readable(f"NumPy, protocol {protocol}", saved(numpy_values(), pickle_protocol=protocol))
    old_names = saved([np.arange(3), np.float32(2)], **LEGACY).replace(b"numpy._core", b"numpy.core")
    yield readable("NumPy 1, legacy", old_names, [np.arange(3), np.float32(2)])
    yield readable("many values", saved([[str(i) for i in range(300)]] * 2 + [x, x]))
    yield readable("two in a row, legacy", saved(x, **LEGACY) + saved(1, **LEGACY))

    # Python 2 wrote its own kind of string, and the pairs of an OrderedDict as an argument.
    old = Call(collections.OrderedDict, ([["weight", Call(torch._utils._rebuild_tensor, (x.storage(), 1, (2,), (3,)))]],))
    yield readable("as from Python 2", saved(old, **LEGACY).replace(b"X\6\0\0\0weight", b"U\6weight"))

    # The device is only a tag in the pickle.
    for device in ["cuda:0", "mps"]:
        with mock.patch("torch.serialization.location_tag", return_value=device):
            file = saved({"x": x})
        assert device.encode() in file
        yield readable(f"from {device}", file)
    with mock.patch("torch.utils.serialization.config.save.compute_crc32", False):
        yield readable("without checksums", saved(x))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "my voice.v2.pth")
        torch.save(x, path)
        yield readable("saved to a path", path.read_bytes())
    yield readable("zipped again", rezipped(saved(x), method=zipfile.ZIP_DEFLATED))
    with mock.patch("zipfile.ZIP64_LIMIT", 20), mock.patch("zipfile.ZIP_FILECOUNT_LIMIT", 1):
        yield readable("zip64", rezipped(saved(x)))
    swapped = {"archive/byteorder": b"big", "archive/data/0": x.numpy().byteswap().tobytes()}
    yield readable("big-endian", rezipped(saved(x), swapped.get))


def blocked_fixtures():
    x, noted = torch.ones(2), torch.ones(2)
    noted.note = Call(os.getcwd, ())
    others = {
        "argparse.Namespace": argparse.Namespace(rate=0.1, weight=torch.ones(3)),
        "getcwd": Call(os.getcwd, ()),
        "builtins.len": len,
        "collections.defaultdict": collections.defaultdict(list, a=[1]),
        "_rebuild_sparse_tensor": x.to_sparse(),
        "_rebuild_meta_tensor_no_storage": x.to("meta"),
        "torch.float8_e4m3fn": x.to(torch.float8_e4m3fn),
        "torch.nn.modules.activation.ReLU": nn.ReLU(),
        r"\(Python objects\)": np.array([{}, 1]),
        r"\(strings\)": np.array(["cat"]),
        r"\(dates\)": np.datetime64("2020"),
        "numpy.matrix": np.matrix([1]),
    }
    for name, other in others.items():
        yield blocked(name, other, f"{name} is not supported")
    yield blocked("a class, legacy", others["argparse.Namespace"], "Namespace is not supported", **LEGACY)
    yield blocked("a class, protocol 5", others["argparse.Namespace"], "Namespace is not supported", pickle_protocol=5)
    yield blocked("a class in an attribute", noted, "getcwd is not supported")
    yield blocked("a class in a key", {len: 1}, "len is not supported")
    yield blocked("a dict whose keys collide", {1: 1, "1": 2}, "both be '1'")


def refused_fixtures():
    x = torch.ones(2)
    yield refused("a class in no dict", saved([x, argparse.Namespace()]), "argparse.Namespace is not supported")
    with mock.patch("torch.serialization.get_source_lines_and_file", return_value=([], 0, "")):
        yield refused("a module, legacy", saved(nn.ReLU(), **LEGACY), "activation.ReLU is not supported.*state_dict")
    x.note = Call(os.getcwd, ())
    yield refused("a call in an attribute", saved(x), "getcwd is not supported")
    yield refused("keys that collide", saved({1: 1, "1": 2}), "both be '1'")
    yield refused("pickle.dump", pickle.dumps({"a": 1}), "a plain pickle")
    script = io.BytesIO()
    torch.jit.save(torch.jit.script(nn.Identity()), script)
    without_paths = rezipped(script.getvalue(), lambda name, data: b"" if "debug" in name else data)
    yield refused("TorchScript", without_paths, "TorchScript")


torch.manual_seed(0)
fixtures = [*readable_fixtures(), *blocked_fixtures(), *refused_fixtures()]
Path(__file__).with_name("torch-fixtures.jsonl").write_text("".join(json.dumps(case) + "\n" for case in fixtures))
