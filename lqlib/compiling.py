"""The one way in which the package compiles with Numba.

Numba renews its disk cache file by file, so a compiled function may use only functions and
constants of its own file.
"""

from functools import partial
from typing import Any

from numba import njit
from numba.extending import register_jitable

# The liberties that the compiler may take with rounding: to fuse a product with a sum, and also
# to reorder sums, without which a loop that adds cannot use vectors. Both respect NaN.
FUSED, REORDERED = {"contract"}, {"contract", "reassoc"}


def compiled(function: Any = None, *, signature: Any = None, fastmath: Any = FUSED) -> Any:
    """Decorate a kernel. It releases the GIL, and divides by zero as NumPy does.

    With a ``signature`` it compiles at once, and for those types alone.
    """
    if function is None:
        return partial(compiled, signature=signature, fastmath=fastmath)
    options = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    try:
        return njit(signature, cache=True, **options)(function)
    except RuntimeError:
        # Numba found no folder that it may write to, so each process compiles for itself.
        return njit(signature, **options)(function)


def inlined(function: Any = None, *, fastmath: Any = FUSED) -> Any:
    """Let kernels call a function. Python calls it uncompiled, so a formula takes whole arrays."""
    if function is None:
        return partial(inlined, fastmath=fastmath)
    return register_jitable(forceinline=True, error_model="numpy", fastmath=fastmath)(function)
