"""Runs files of tests/opinfo in PyTorch, and writes them to tests/opinfo/recorded.

Usage: record.py NAME..., where a name is a family, for all of its files, or one file such as reduce.py.
"""

import hashlib
import json
import math
import sys
import warnings
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from calls import (
    REFUSALS,
    base64_of,
    callable_of,
    encode_plain,
    encode_values,
    fields_of,
    function_of,
    is_inexact,
    magnitude,
    map_leaves,
    method_of,
    name_of,
    path_of,
    storage_id,
    tensors_in,
    whole_storage,
)
from draw import Draw, Skip
from table import FOLDER, SUMMED, Case, load

SEED = 7
# The most elements of a drawn input, and of all the storages and results of a drawn call.
ELEMENTS, MOST_ELEMENTS = 24, 250
REFUSED = {"refused": True}


def as_javascript_means(value):
    """JavaScript cannot tell 2.0 from 2, so both are Python's int."""
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole else value


def fresh_arguments(case):
    """Copies of the arguments, with the same layouts and sharing, that a call may write to."""
    storages = {}

    def copy(value):
        if not isinstance(value, torch.Tensor):
            return as_javascript_means(value)
        storage = storages.setdefault(storage_id(value), value.untyped_storage().clone())
        return torch.empty(0, dtype=value.dtype).set_(storage, value.storage_offset(), value.shape, value.stride())

    return map_leaves(copy, case.args), map_leaves(copy, case.kwargs)


def run(function, case):
    args, kwargs = fresh_arguments(case)
    torch.manual_seed(SEED)
    return function(*args, **kwargs)


def outcome(function, case, self_position=0):
    args, kwargs = fresh_arguments(case)
    if self_position:
        args.insert(0, args.pop(self_position))
    inputs = {storage_id(tensor) for tensor in tensors_in([args, kwargs])}

    def encode(value):
        encoded = encode_values(value)
        if isinstance(value, torch.Tensor):
            if storage_id(value) in inputs:
                encoded["view"] = value.storage_offset()
            if "view" in encoded or case.checks_strides:
                encoded["stride"] = list(value.stride())
        return encoded

    torch.manual_seed(SEED)
    try:
        return map_leaves(encode, function(*args, **kwargs))
    except REFUSALS:
        return REFUSED


def other_forms(case, entry, result):
    """Which argument is the tensor of the method form, and what the in-place form gives."""
    forms = {}
    method, in_place = method_of(case.op), method_of(case.op + "_")
    positions = [i for i, arg in enumerate(case.args[:2]) if isinstance(arg, torch.Tensor)]
    if method and result != REFUSED and not case.reference:
        positions = [i for i in positions if outcome(method, case, i) == result]
    if not positions:
        return forms
    position = positions[0]
    if method:
        forms["method"] = position
    target = case.args[position]
    repeats = any(stride == 0 and size > 1 for size, stride in zip(target.shape, target.stride()))
    shares = sum(storage_id(t) == storage_id(target) for t in tensors_in([case.args, case.kwargs])) > 1
    if in_place and case.op != "set" and position == 0 and not (repeats or shares or case.reference):
        changed = outcome(in_place, case)
        if entry.seeded:
            forms["nextInPlace"] = torch.rand([]).item()
        if changed == REFUSED:
            forms["inPlace"] = REFUSED
        else:
            changed = {key: changed[key] for key in ("dtype", "shape", "bytes")}
            forms["inPlace"] = "same" if changed.items() <= result.items() else changed
    return forms


def record(case, entry, pool):
    """One line of the data file. Its inputs refer to `pool`, in which equal storages are held once."""
    names = {}

    def encode(value):
        if not isinstance(value, torch.Tensor):
            return encode_plain(as_javascript_means(value))
        if storage_id(value) not in names:
            content = base64_of(whole_storage(value))
            earlier = sum(key[0] == content for key in names.values())
            names[storage_id(value)] = (content, earlier)
        position = pool.setdefault(names[storage_id(value)], len(pool))
        is_whole = value.is_contiguous() and value.nbytes == value.untyped_storage().nbytes() > 0
        layout = [] if is_whole else [list(value.stride()), value.storage_offset()]
        return {"tensor": [position, name_of(value.dtype), list(value.shape), *layout]}

    function = case.reference or callable_of(case.op)
    result = outcome(function, case)
    next_number = torch.rand([]).item()
    if case.code and result != REFUSED:
        sys.exit(f"PyTorch does not refuse {case}")
    line = {"op": case.op, "args": map_leaves(encode, case.args), "result": result, **other_forms(case, entry, result)}
    optional = {
        "kwargs": map_leaves(encode, case.kwargs),
        "function": int(function_of(case.op) is not None),
        "tolerance": case.tolerance,
        "scale": case.scale,
        "levels": case.levels,
        "code": case.code,
        "fields": result != REFUSED and fields_of(run(function, case)),
        "check": entry.check,
        "seed": entry.seeded and SEED,
        "next": entry.seeded and next_number,
    }
    return line | {key: value for key, value in optional.items() if value}


def is_telling(case, results):
    """Whether each result is zeros, or stands clear of the error that is allowed in it."""
    for x in results:
        largest = x.abs().nan_to_num(0, 0, 0).max().item() if is_inexact(x) and x.numel() else 0
        if 0 < largest < max((case.scale or 0) * case.tolerance / 1000, torch.finfo(x.dtype).tiny if largest else 0):
            return False
        if x.dtype == torch.uint8 and x.any() and x.max() <= case.levels:
            return False
    return True


def drawn_cases(entry, position):
    """Small calls that PyTorch answers. Their seeds depend on no other op, so a new entry changes no other's lines."""
    reference = entry.by and partial(entry.by, entry.name)
    function = reference or callable_of(entry.name)
    found, problem = [], "its draws are dropped or too large"
    for attempt in range(100 * entry.samples):
        try:
            args, kwargs = entry.draw(Draw(zlib.crc32(f"{entry.name} {position} {attempt}".encode()), ELEMENTS))
        except Skip:
            continue
        case = Case(entry.name, args, kwargs, entry.tolerance, reference, levels=entry.levels)
        try:
            results = tensors_in(run(function, case))
        except (Skip, *REFUSALS) as error:
            problem = repr(error)
            continue
        if sum(x.numel() for x in [*results, *map(whole_storage, tensors_in([args, kwargs]))]) > MOST_ELEMENTS:
            continue
        scale = math.ceil(magnitude(function, args, kwargs)) if entry.match is SUMMED else None
        case = replace(case, scale=scale)
        if (case.tolerance or case.levels) and not is_telling(case, results):
            continue
        found.append(case)
        if len(found) == entry.samples:
            return found
    sys.exit(f"too few calls of {entry.name} could be recorded: {problem}")


def summary(name, entries):
    """What the sweep and the runs on large inputs need to know of an op."""
    calls = [call for entry in entries for call in ([entry.sweep] if type(entry.sweep) is str else entry.sweep or [])]
    fields = {"sweep": calls} if any(entry.sweep is not None for entry in entries) else {}
    optional = {"path": path_of(name), "quadratic": any(entry.quadratic for entry in entries)}
    return fields | {key: value for key, value in optional.items() if value}


def record_file(stem):
    table, pool = load(stem), {}
    ops = {entry.name: [other for other in table.entries if other.name == entry.name] for entry in table.entries}
    written = [case for group in table.groups for case in group()]
    if unknown := {case.op for case in written} - set(ops):
        sys.exit(f"{stem}.py has cases but no entry for {sorted(unknown)}")
    lines = [record(case, ops[case.op][0], pool) for case in written]
    for entries in ops.values():
        drawn = [(i, entry) for i, entry in enumerate(entries) if not entry.writes]
        lines += [record(case, entry, pool) for i, entry in drawn for case in drawn_cases(entry, i)]
    header = {
        "torch": torch.__version__,
        "source": hashlib.sha1((FOLDER / f"{stem}.py").read_text().encode()).hexdigest(),
        "ops": {name: summary(name, entries) for name, entries in ops.items()},
        "operands": table.operands,
    }
    storages = [content for content, _ in pool]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in [header, storages, *lines])
    (FOLDER / "recorded" / f"{stem}.jsonl").write_text(text)
    refusals = sum(line["result"] == REFUSED for line in lines)
    print(f"{stem}: {len(lines) - refusals} answers, {refusals} refusals, {len(text) // 1000} kB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    # oneDNN's answers at infinities depend on the processor.
    torch.backends.mkldnn.enabled = False
    for name in sys.argv[1:] or sys.exit(__doc__):
        patterns = [Path(name).name] if name.endswith(".py") else [f"{name}.py", f"{name}_*.py"]
        files = sorted(file for pattern in patterns for file in FOLDER.glob(pattern))
        for file in files or sys.exit(f"tests/opinfo has no file for {name}"):
            record_file(file.stem)
