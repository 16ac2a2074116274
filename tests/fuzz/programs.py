"""Prints random programs with PyTorch's answers, one a line. Usage: programs.py SEED [OPS [ELEMENTS]]"""

import itertools
import json
import re
import sys
import warnings
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "pytorch"))

import torch
from calls import (
    REFUSALS,
    callable_of,
    encode_plain,
    encode_values,
    fields_of,
    function_of,
    magnitude,
    map_leaves,
    method_of,
    modules_of,
    storage_id,
    tensors_in,
    whole_storage,
)
from draw import Draw, Skip, overlaps_itself, require
from table import FOLDER, SUMMED, load

STEPS = 12
# A JavaScript string has room for about 500 million characters.
LONGEST_LINE = 200_000_000


def placed(x):
    return {"stride": list(x.stride()), "offset": x.storage_offset()}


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
        # There is no complex32 here.
        require(not value.is_complex() or value.element_size() >= 8)
        # PyTorch's inverse transform of a real line is conjugated lazily, and later steps need its real storage.
        value = value.resolve_conj()
        is_view = storage_id(value) in map(storage_id, inputs)
        if not is_view and value.untyped_storage().nbytes() != value.nbytes:
            value = value.clone()
        return {"variable": self.define(value.detach()), "isView": is_view, **encode_values(value), **placed(value)}

    def add_call(self, entry):
        name = entry.name
        args, kwargs = entry.draw(self.draw)
        inputs = tensors_in([args, kwargs])
        # An input that the drawing took a view of would share a storage that the program does not know of.
        known = set(map(storage_id, self.variables))
        require(all(storage_id(x) not in known or any(x is y for y in self.variables) for x in inputs))
        may_write = inputs and args[0] is inputs[0] and not overlaps_itself(args[0])
        has_form = entry.in_place and method_of(name + "_")
        always_writes = name in ("set", "cv.fillPoly")
        writes = always_writes or (has_form and not (function_of(name) or method_of(name) or entry.by))
        writes = writes or (has_form and may_write and self.draw.chance(0.35))
        require(may_write or not writes)
        called = name + "_" if writes and not always_writes else name
        run = method_of(called) if called != name else callable_of(name)
        if entry.by and called != "copy_":
            run = lambda *args, **kwargs: entry.by(called, *args, **kwargs)

        step = {"op": called, "args": map_leaves(self.argument, args), "kwargs": map_leaves(self.argument, kwargs)}
        step["tolerance"] = entry.tolerance
        step["levels"] = entry.levels
        step["check"] = entry.check
        if entry.match is SUMMED:
            step["scale"] = magnitude(run, args, kwargs)
        if entry.writes:
            # The order of a write and a read of one storage is not defined.
            require(len(set(map(storage_id, inputs))) == len(inputs) and not any(map(overlaps_itself, inputs)))
        if entry.seeded:
            step["seed"] = self.draw.integer(0, 2**32)
            torch.manual_seed(step["seed"])
        try:
            if writes:
                step["base"] = self.write(run, args, kwargs)
            else:
                result = run(*args, **kwargs)
                if entry.writes:
                    step["inputs"] = [{**self.argument(x), "base": encode_values(whole_storage(x))} for x in inputs]
                step["fields"] = fields_of(result)
                step["result"] = map_leaves(lambda value: self.result(value, inputs), result)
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


def entries_of(stem):
    """A file's entries, or none if this Python lacks their library."""
    try:
        entries = load(stem).entries
        for entry in entries:
            modules_of(entry.name)
        return entries
    except ModuleNotFoundError:
        return []


def main(first_seed, pattern="", elements=0):
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    # How far these spread a NaN depends on the processor, and some of oneDNN's convolutions are wrong.
    torch.backends.mkldnn.enabled = False
    torch.backends.nnpack.set_flags(False)
    stems = sorted(path.stem for path in FOLDER.glob("*.py"))
    entries = [entry for stem in stems for entry in entries_of(stem) if re.search(pattern, entry.name)]
    # Views and writes come up more often, since they give the other ops their layouts and aliases.
    entries += [entry for entry in entries if entry.name in ("get", "set", "permute", "copy")] * 4
    output = open(sys.stdout.fileno(), "w")  # An unbuffered stdout can drop the end of a long line.
    for seed in itertools.count(int(first_seed)):
        program = Program(Draw(seed, int(elements)))
        for _ in range(STEPS):
            try:
                program.add_call(program.draw.pick(*entries))
            except Skip:
                pass
        while len(line := json.dumps({"seed": seed, "steps": program.steps})) > LONGEST_LINE:
            program.steps.pop()
        print(line, file=output, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
