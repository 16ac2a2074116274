"""Times PyTorch for torch.mjs. Reads a command from each line of stdin and answers on stdout."""

import ast
import json
import statistics
import sys
import time
import warnings
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from textwrap import dedent

try:
    import numpy as np
    import torch
except ImportError:
    sys.exit()

BATCH_SECONDS = 0.0005
trials = {}
trial_numbers = count()
operands = {}
operand_sources = {}


def written(save, *args, **keywords):
    file = BytesIO()
    save(file, *args, **keywords)
    return file.getvalue()


NAMES = {"torch": torch, "F": torch.nn.functional, "np": np, "BytesIO": BytesIO, "written": written}
# The rows that name a library which is missing are skipped.
LIBRARIES = ["safetensors.torch", "torchvision.transforms.v2", "torchaudio", "cv2", "PIL.Image", "scipy.optimize", "scipy.signal"]
MISSING = []
for library in LIBRARIES:
    name = library.partition(".")[0]
    try:
        NAMES[name] = __import__(library)
    except ImportError:
        MISSING.append(name)


def bind(code, tensors):
    """A call that runs the statements of `code` on the tensors and returns the value of the last."""
    *statements, last = (ast.unparse(statement) for statement in ast.parse(code.strip()).body)
    lines = "\n".join([*statements, f"return {last}"]).splitlines()
    scope = dict(NAMES)
    exec(f"def call({', '.join(tensors)}):\n" + "".join(f"  {line}\n" for line in lines), scope)
    return partial(scope["call"], *tensors.values())


def time_call(call, ms):
    """Microseconds for a call, found as bench/harness/timing.mjs finds them."""
    samples = []
    end = time.perf_counter() + ms / 1000
    batch = 1
    while not samples or time.perf_counter() < end:
        start = time.perf_counter()
        for _ in range(batch):
            call()
        elapsed = time.perf_counter() - start
        if elapsed < BATCH_SECONDS:
            batch *= 2
        else:
            samples.append(1e6 * elapsed / batch)
    return statistics.median_high(samples)


def read_input(file, shape, dtype, held):
    held = dtype if dtype == "complex64" else held
    return torch.from_numpy(np.fromfile(file, held)).reshape(shape).to(getattr(torch, dtype), copy=True)


def prepare(code, inputs, folder):
    """What `code` has before a line `---` is not timed. It may turn the inputs into arrays or images, for example."""
    setup, _, code = code.rpartition("---")
    names = {name: read_input(Path(folder, name), **fields) for name, fields in inputs.items()}
    if setup:
        names = bind(dedent(setup) + "\nlocals()", names)()
    call = bind(dedent(code), names)
    result = call()
    is_list = isinstance(result, (tuple, list)) and isinstance(result[0], (torch.Tensor, np.ndarray))
    files = []
    for part in result if is_list else [result]:
        files.append(str(Path(folder, f"result-{len(files)}")))
        values = part if torch.is_tensor(part) else torch.from_numpy(np.array(part))
        (torch.view_as_real(values) if values.is_complex() else values).double().contiguous().numpy().tofile(files[-1])
    trial = next(trial_numbers)
    trials[trial] = call
    return {"trial": trial, "files": files}


def release(trial):
    del trials[trial]


def sweep(code, needs, ms):
    """Times one cell of the sweep, as bench/sweep/sides.mjs does."""
    for name, source in needs:
        if name not in operands or operand_sources[name] != source:
            operands[name] = bind(source, operands)()
            operand_sources[name] = source
    call = bind(code, {name: operands[name] for name, _ in needs})
    call()
    first = time_call(call, ms / 2)
    return first if first > 1000 * ms else min(first, time_call(call, ms / 2))


COMMANDS = {
    "missing": lambda: MISSING,
    "prepare": prepare,
    "time": lambda trial, ms: time_call(trials[trial], ms),
    "release": release,
    "sweep": sweep,
    "reset": operands.clear,
}


def serve():
    torch.set_num_threads(int(sys.argv[1]))
    if "cv2" in NAMES:
        NAMES["cv2"].setNumThreads(int(sys.argv[1]))
    warnings.simplefilter("ignore")
    print("ready", flush=True)
    for line in sys.stdin:
        fields = json.loads(line)
        try:
            reply = {"value": COMMANDS[fields.pop("command")](**fields)}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), flush=True)


with torch.inference_mode():
    serve()
