"""Prints random programs with PyTorch's answers, one a line. Usage: programs.py SEED [OPS [ELEMENTS]]"""

import itertools
import json
import re
import sys
import warnings
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "pytorch"))

import computing  # noqa: F401
import moving  # noqa: F401
import torch
from calls import (
    REFUSALS,
    callable_of,
    encode_plain,
    encode_values,
    map_leaves,
    method_of,
    storage_id,
    tensors_in,
    whole_storage,
)
from draw import Draw, Skip, overlaps_itself, require
from table import ANY_ZERO, CLOSE, EXACT, SUMMED, TABLE

STEPS = 12
TOLERANCES = {EXACT: 0, ANY_ZERO: 1e-300, CLOSE: 1, SUMMED: 2}
# Their `_` forms in PyTorch are other ops, or change only the layout.
NOT_IN_PLACE = {"t", "transpose", "swapaxes", "squeeze", "unsqueeze", "as_strided", "where"}


def placed(x):
    return {"stride": list(x.stride()), "offset": x.storage_offset()}


def largest(x):
    return x.double().nan_to_num(0, 0, 0).abs().max().item() if x.numel() else 0


def magnitude(run, args, kwargs):
    """The size of the values that a sum passes through, which its rounding errors are relative to."""
    absolute = lambda value: value.double().abs() if torch.is_tensor(value) and value.is_floating_point() else value
    try:
        sums = run(*map_leaves(absolute, args), **map_leaves(absolute, kwargs))
    except REFUSALS:
        sums = []
    return max([1, *(largest(x) for x in tensors_in([sums, args]) if x.is_floating_point())])


class Program:
    """Steps that make numbered variables: literals, and calls with their answers."""

    def __init__(self, draw):
        self.draw = draw
        self.steps = []
        self.variables = []

    def define(self, x):
        self.variables.append(x)
        if x.numel() <= self.draw.budget and (x.numel() > 0 or self.draw.chance(0.2)):
            self.draw.pool.append(x)
        return len(self.variables) - 1

    def argument(self, value):
        if not torch.is_tensor(value):
            return encode_plain(value)
        known = next((i for i, x in enumerate(self.variables) if x is value), None)
        if known is None:
            known = self.define(value)
            base = encode_values(whole_storage(value))
            self.steps.append({"variable": known, "base": base, "shape": list(value.shape), **placed(value)})
        return {"tensor": known}

    def result(self, value, inputs):
        if not torch.is_tensor(value):
            return encode_plain(value)
        is_view = storage_id(value) in map(storage_id, inputs)
        if not is_view and value.untyped_storage().nbytes() != value.nbytes:
            value = value.clone()
        return {"variable": self.define(value.detach()), "isView": is_view, **encode_values(value), **placed(value)}

    def add_call(self, name):
        entry = self.draw.pick(*TABLE[name])
        args, kwargs = entry.draw(self.draw)
        inputs = tensors_in([args, kwargs])
        # An input that the drawing took a view of would share a storage that the program does not know of.
        known = set(map(storage_id, self.variables))
        require(all(storage_id(x) not in known or any(x is y for y in self.variables) for x in inputs))
        may_write = inputs and args[0] is inputs[0] and not overlaps_itself(args[0])
        has_form = name not in NOT_IN_PLACE and method_of(name + "_")
        writes = name in ("set", "zero") or (has_form and may_write and self.draw.chance(0.35))
        require(may_write or not writes)
        called = name + "_" if writes and name != "set" else name
        run = method_of(called) if writes else callable_of(name)
        if entry.reference and called != "copy_":
            run = lambda *args, **kwargs: entry.reference(called, *args, **kwargs)

        step = {"op": called, "args": map_leaves(self.argument, args), "kwargs": map_leaves(self.argument, kwargs)}
        step["tolerance"] = TOLERANCES[entry.match]
        if entry.match is SUMMED:
            step["scale"] = magnitude(lambda x, *rest, **more: run(x.clone(), *rest, **more), args, kwargs)
        try:
            if writes:
                step["base"] = self.write(run, args, kwargs)
            else:
                step["result"] = map_leaves(lambda value: self.result(value, inputs), run(*args, **kwargs))
        except REFUSALS as error:
            step["refusal"] = f"{type(error).__name__}: {str(error).splitlines()[0]}"
        self.steps.append(step)

    @staticmethod
    def write(run, args, kwargs):
        """Writes as stridewise promises to: sources are read first, and a refusal changes nothing."""
        target, *rest = args
        apart = lambda x: x.clone() if torch.is_tensor(x) and storage_id(x) == storage_id(target) else x
        before = target.clone()
        try:
            run(target, *map_leaves(apart, rest), **map_leaves(apart, kwargs))
        except REFUSALS:
            target.copy_(before)
            raise
        return encode_values(whole_storage(target))


def main(first_seed, pattern="", elements=0):
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    names = [name for name, entries in TABLE.items() for _ in entries if re.search(pattern, name)]
    names += [name for name in ("get", "set", "permute", "copy") if name in names] * 6
    output = open(sys.stdout.fileno(), "w")  # An unbuffered stdout can drop the end of a long line.
    for seed in itertools.count(int(first_seed)):
        program = Program(Draw(seed, int(elements)))
        for _ in range(STEPS):
            try:
                program.add_call(program.draw.pick(*names))
            except Skip:
                pass
        print(json.dumps({"seed": seed, "steps": program.steps}), file=output, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
