"""What the files in tests/opinfo are written with."""

# ruff: noqa: F401
import math
from math import inf, nan

import torch
from calls import Big, callable_of, in_float32, map_leaves, method_of
from draw import converts_portably, overlaps_itself, require
from table import ANY_ZERO, CLOSE, EXACT, SUMMED, UNTIMED, along_dim, call, case, cases, close, op, operands
from values import ALL, COMPLEX, DTYPES, FLOATS, INTEGERS, WHOLE, data, edges, indices, layouts
