"""Runs cases/FAMILY.py in PyTorch and writes expected/FAMILY.jsonl. Usage: generate.py [FAMILY...]"""

import json
import runpy
import sys
import warnings
from pathlib import Path

import torch
from calls import (
    REFUSALS,
    base64_of,
    callable_of,
    encode_plain,
    encode_values,
    function_of,
    map_leaves,
    method_of,
    name_of,
    storage_id,
    tensors_in,
    whole_storage,
)

HERE = Path(__file__).parent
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

    try:
        return map_leaves(encode, function(*args, **kwargs))
    except REFUSALS:
        return REFUSED


def other_forms(case, result):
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
        if changed == REFUSED:
            forms["inPlace"] = REFUSED
        else:
            changed = {key: changed[key] for key in ("dtype", "shape", "bytes")}
            forms["inPlace"] = "same" if changed.items() <= result.items() else changed
    return forms


def record(case, pool):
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

    result = outcome(case.reference or callable_of(case.op), case)
    if case.code and result != REFUSED:
        sys.exit(f"PyTorch does not refuse {case}")
    line = {"op": case.op, "args": map_leaves(encode, case.args), "result": result, **other_forms(case, result)}
    optional = {
        "kwargs": map_leaves(encode, case.kwargs),
        "function": int(function_of(case.op) is not None),
        "tolerance": case.tolerance,
        "code": case.code,
    }
    return line | {key: value for key, value in optional.items() if value}


def generate(family):
    pool = {}
    lines = [record(case, pool) for case in runpy.run_path(str(HERE / "cases" / f"{family}.py"))["cases"]()]
    answered = [line["op"] for line in lines if line["result"] != REFUSED]
    if never := {line["op"] for line in lines if "code" not in line} - set(answered):
        sys.exit(f"PyTorch refuses every case of {sorted(never)}")
    header = {"torch": torch.__version__, "storages": [content for content, _ in pool]}
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in [header, *lines])
    (HERE / "expected" / f"{family}.jsonl").write_text(text)
    print(f"{family}: {len(answered)} answers, {len(lines) - len(answered)} refusals, {len(text) // 1000} kB")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    for name in sys.argv[1:] or sorted(path.stem for path in (HERE / "cases").glob("*.py")):
        generate(name)
