"""The exponential power distribution (EPD), whose density falls as :math:`e^{-|x|^p/p}`.

Shape p = 1 is Laplace's distribution, 2 the standard normal, and the limit of large shapes is
uniform on (−1, 1). Location is zero and scale is one: shift and stretch the results for others.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lqlib.compiling import compiled
from lqlib.inputs import Floats, Rng, number_in, whole_number

SHAPES = (0.1, 100.0)
LAYERS = 1024
MOST_VALUES = 250_000_000


def _checked(shape: float) -> float:
    return number_in(shape, "shape", *SHAPES)


def _half_area(shape: float) -> float:
    """The integral of exp(−xᵖ/p) over positive x."""
    return shape ** (1 / shape) * math.gamma(1 + 1 / shape)


def density(x: ArrayLike, shape: float) -> Floats:
    r"""The density :math:`\exp(-|x|^p/p) \,/\, [2 p^{1/p}\, \Gamma(1 + 1/p)]` at each ``x``."""
    shape = _checked(shape)
    with np.errstate(over="ignore"):
        return np.exp(-(np.abs(x) ** shape) / shape) / (2 * _half_area(shape))


def cdf(x: ArrayLike, shape: float) -> Floats:
    """The probability of a value of at most ``x``."""
    shape, x = _checked(shape), np.asarray(x, dtype=float)
    with np.errstate(over="ignore"):
        power = np.abs(x) ** shape / shape
    # Near zero the power underflows for large shapes, and the density is flat.
    flat = 0.5 - np.abs(x) / (2 * _half_area(shape))
    tail = np.where(power < 1e-20, flat, special.gammaincc(1 / shape, power) / 2)
    return np.where(x < 0, tail, 1 - tail)


def quantile(probability: ArrayLike, shape: float) -> Floats:
    """The value at which :func:`cdf` reaches each ``probability``."""
    shape, probability = _checked(shape), np.asarray(probability, dtype=float)
    if ((probability < 0) | (probability > 1)).any():
        raise ValueError("probability must lie between 0 and 1.")
    tails = 2 * np.minimum(probability, 1 - probability)
    power = special.gammainccinv(1 / shape, tails)
    size = np.where(power < 1e-20, (1 - tails) * _half_area(shape), (shape * power) ** (1 / shape))
    return np.sign(probability - 0.5) * size


def absolute_moment(order: float, shape: float) -> float:
    r""":math:`E|x|^k = p^{k/p}\, \Gamma((k + 1)/p) / \Gamma(1/p)`; order 2 gives the variance."""
    shape = _checked(shape)
    if not order > -1:
        raise ValueError(f"order must exceed -1 for the moment to exist, not {order!r}.")
    gammas = math.lgamma((order + 1) / shape) - math.lgamma(1 / shape)
    return math.exp(order / shape * math.log(shape) + gammas)


def excess_kurtosis(shape: float) -> float:
    """Kurtosis less 3. It falls as the shape grows, towards the uniform's −1.2."""
    return absolute_moment(4, shape) / absolute_moment(2, shape) ** 2 - 3


def shape_from_kurtosis(excess: float) -> float:
    """The shape whose :func:`excess_kurtosis` is ``excess``.

    No shape has −1.2 or less, so that is an error, as is any value beyond shapes 0.1 to 100.
    """
    from scipy.optimize import brentq

    most, least = map(excess_kurtosis, SHAPES)
    if not least <= excess <= most:
        raise ValueError(
            f"No EPD shape from {SHAPES[0]} to {SHAPES[1]} has an excess kurtosis of {excess:.4g}: "
            f"they span {least:.4f} to {most:.2g}. Choose a shape yourself."
        )
    return brentq(lambda p: math.log((excess_kurtosis(p) + 3) / (excess + 3)), *SHAPES, xtol=1e-14)


def efficiency(shape: float) -> float:
    r"""Large-sample variance of the LS slope over that of the LQ slope, :math:`9\sigma^6/\mu_6`."""
    return 9 * absolute_moment(2, shape) ** 3 / absolute_moment(6, shape)


def draw(shape: float, size: int | tuple[int, ...], *, rng: Rng = None) -> Floats:
    """Independent draws, exact in distribution, by Marsaglia and Tsang's ziggurat method.

    Parameters
    ----------
    shape : float
        From 0.1 to 100.
    size : int or tuple of int
        The dimensions of the result, which may hold 250 million values (2 GB).
    rng : int or Generator, optional
        A seed or a generator.

    Returns
    -------
    array
        Of unit scale. Divide by the root of ``absolute_moment(2, shape)`` for unit variance.
    """
    shape, generator = _checked(shape), np.random.default_rng(rng)
    sides = [whole_number(side, "size", 0) for side in (size if np.iterable(size) else [size])]
    whole_number(math.prod(sides), "The number of values in size", 0, MOST_VALUES)
    out = np.empty(sides)
    flat = out.reshape(-1)
    widths, heights = _layers(shape)
    in_tail = _fill(generator, shape, widths, heights, flat)
    if len(in_tail):
        beyond = cdf(-widths[1], shape) * (1 - generator.random(len(in_tail)))
        flat[in_tail] = np.copysign(quantile(beyond, shape), flat[in_tail])
    return out


@lru_cache(maxsize=32)
def _layers(shape: float) -> tuple[Floats, Floats]:
    """Stack boxes of equal area over exp(−xᵖ/p); the lowest one stands for the tail as well.

    The top box may overshoot the peak, which wastes a few draws and saves solving for a fit.
    """
    # A uniform point under the curve has height exp(−G), with G gamma of shape 1 + 1/p.
    depth = float(special.gammainccinv(1 + 1 / shape, 1 / LAYERS))
    area = _half_area(shape) / LAYERS
    widths, heights = [area * math.exp(depth)], [0.0, math.exp(-depth)]
    while heights[-1] < 1:
        widths.append((-shape * math.log(heights[-1])) ** (1 / shape))
        heights.append(heights[-1] + area / widths[-1])
    widths.append(0.0)
    return np.array(widths), np.array(heights)


@compiled(fastmath=False)
def _fill(
    generator: np.random.Generator, shape: float, widths: Floats, heights: Floats, out: Floats
) -> np.ndarray:
    """Fill ``out`` with draws, and return the places that still need a value from the tail."""
    boxes = len(widths) - 1
    in_tail = []
    for place in range(len(out)):
        while True:
            scaled = generator.random() * boxes
            box = int(scaled)
            x = (2 * (scaled - box) - 1) * widths[box]
            if abs(x) < widths[box + 1]:
                break
            if box == 0:
                in_tail.append(place)
                break
            height = heights[box] + generator.random() * (heights[box + 1] - heights[box])
            if height < math.exp(-(abs(x) ** shape) / shape):
                break
        out[place] = x
    return np.array(in_tail, dtype=np.int64)
