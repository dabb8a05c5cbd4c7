"""Judge each jump of a price: an error to repair, a possible split, or news.

A jump is repaired only if no news could explain it. One by a round ratio that news could explain
too is in doubt. Any other is news.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, isnan, log, sqrt
from statistics import median
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lqlib.inputs import Floats

Counts: TypeAlias = NDArray[np.intp]

NEARBY, HALF_YEAR = 5, 125
# Shares of the threshold: the least daily reversal and lasting jump that are judged, and the
# least daily reversal that is a bad tick.
REVERSAL_SHARE, LASTING_SHARE, TICK_SHARE = 1 / 6, 1 / 2, 2 / 3
# The way back from a bad tick undoes it to within this share.
UNDONE = 0.25
# How many times larger than the moves around it each kind of jump must be.
DOUBT_CONTRAST, TICK_CONTRAST, LONE_CONTRAST, ERROR_CONTRAST = 5, 8, 10, 20
# The greatest volatility, as a share of the threshold, of a stock whose split is unmistakable,
# and the greatest multiple of that volatility in the days after it; by default and if strict.
CALM_SHARE, ORDINARY = (1 / 30, 1 / 16), (1.5, 2.5)
# Moves of this share of the threshold after a jump betray news in any stock.
AFTERSHOCK_SHARE = 1 / 12
SPLIT_RATIOS = np.array([3 / 2, 2, 3, 4, 5, 6, 7, 8, 10, 15, 16, 20, 25, 50, 100, 1000])
# The day's true move blurs a ratio: by three times the volatility, within these bounds.
BLUR, LEAST_BLUR, MOST_BLUR = 3, 0.05, 0.12
# No news leaves a price calm after multiplying it by the first in a day, or after multiplying or
# dividing it by the second over any span.
ABSURD_RISE, CHANGE_OF_UNIT = log(8), log(50)
# How far dividends blur the ratio of the share counts on the two sides of a jump.
COUNT_BLUR = 0.03


class Fault(NamedTuple):
    """``moves`` lead to the suspect prices; ``factor`` rescales from the first on."""

    rule: str
    moves: range
    jump: float
    factor: float = 1.0


class Moves(NamedTuple):
    """One stock's non-zero log moves, and for each what else is known.

    That is the market's move, the rows since the last new price, and the log change in the number
    of shares, which is NaN without market values.
    """

    stock: Floats
    market: Floats
    idle: Counts
    shares: Floats


def share_changes(prices: Floats, market_caps: Floats, rows: Counts) -> Floats:
    """The log change at each of ``rows`` in the number of shares that market values imply.

    It counts as far as the rows next to the jump and the medians of three on each side both show
    it, since a market value can be a row early or late. A repeated market value says nothing.
    """
    known = np.flatnonzero((market_caps > 0) & (prices > 0))
    known = known[np.diff(market_caps[known], prepend=np.nan) != 0]
    shares = np.full(len(known) + 6, np.nan)
    shares[3:-3] = np.log(market_caps[known] / prices[known])
    typical, at = _middle(shares[:-2], shares[1:-1], shares[2:]), known.searchsorted(rows)
    return _middle(typical[at + 3] - typical[at], shares[at + 3] - shares[at + 2], 0)


def _middle(a: Floats, b: Floats, c: Floats | float) -> Floats:
    """The median of three, which is NaN if one of them is."""
    return np.clip(c, np.minimum(a, b), np.maximum(a, b))


@dataclass(frozen=True)
class JumpRules:
    threshold: float
    strict: bool
    daily: bool
    monthly: bool

    def faults(self, moves: Moves) -> Iterator[Fault]:
        # What the market explains is no fault, nor is standing still while the market jumps.
        sizes = np.minimum(np.abs(moves.stock), np.abs(moves.stock - moves.market))
        least = self.threshold * (REVERSAL_SHARE if self.daily else 1)
        tick = (0 if self.strict else TICK_SHARE * self.threshold) if self.daily else ABSURD_RISE
        # Moves that belong to an excursion are blanked as it is found.
        moves = moves._replace(stock=(left := moves.stock.copy()))
        for at in np.flatnonzero(sizes > least * (1 - UNDONE)).tolist():
            if back := _way_back(moves, sizes, at, least):
                rule = "bad tick" if sizes[[at, back]].min() > tick else "reversal"
                yield Fault(rule, range(at, back), left[at])
                left[[at, back]] = np.nan
        large = (sizes > LASTING_SHARE * self.threshold) & ~np.isnan(left)
        judged = (self._lasting(moves, at, sizes[at]) for at in np.flatnonzero(large).tolist())
        lasting = [fault for fault in judged if fault]
        yield from (_with_its_twin(fault, lasting) for fault in lasting)

    def _lasting(self, moves: Moves, at: int, size: float) -> Fault | None:
        move, own, here = moves.stock[at], moves.stock - moves.market, range(at, at + 1)
        unrest = _unrest(moves.stock, at)
        # A rights issue adds shares too, but it changes the market value and comes amid unrest.
        same_value = abs(move + moves.shares[at]) < min(size, self.threshold) / 3
        ratio = _nearest(SPLIT_RATIOS[1:], (moves.shares[at],), COUNT_BLUR) if same_value else None
        if ratio and size > DOUBT_CONTRAST * unrest:
            return Fault("split", here, move, ratio ** -np.sign(move))
        if size < self.threshold and (not self.daily or size < DOUBT_CONTRAST * unrest):
            return None
        year = np.append(_before(own, at, HALF_YEAR), _after(own, at, HALF_YEAR))
        volatility = _root_mean_square(year[np.abs(year) < self.threshold])
        blur = min(max(BLUR * volatility, LEAST_BLUR), MOST_BLUR)
        if size > ERROR_CONTRAST * unrest and self._beyond_news(moves, at, size):
            if ratio := _nearest(SPLIT_RATIOS, (move, own[at]), LEAST_BLUR):
                return Fault("split", here, move, ratio ** -np.sign(move))
            return Fault("level shift", here, move, exp(-own[at]))
        ratio = _nearest(SPLIT_RATIOS, (move, own[at]), blur)
        if ratio and self._unmistakable(moves, at, ratio, volatility):
            return Fault("split", here, move, ratio ** -np.sign(move))
        whole = np.append(3 / 2, np.round(np.exp(np.abs([move, own[at]]))))
        huge = size > self.threshold * (1 if self.daily else 2)
        if (huge or size > DOUBT_CONTRAST * unrest) and _nearest(whole, (move, own[at]), blur):
            # Over a month news often comes near a round ratio, so a doubt needs more evidence.
            news = size < LONE_CONTRAST * unrest or abs(moves.shares[at]) < size / 2
            return Fault("lone jump" if self.monthly and news else "possible split", here, move)
        # Among weekly or monthly moves a jump stands out less.
        if huge or size > unrest * (LONE_CONTRAST if self.daily else DOUBT_CONTRAST):
            return Fault("lone jump", here, move)
        return None

    def _beyond_news(self, moves: Moves, at: int, size: float) -> bool:
        """Whether a jump among calm rows is an error, whatever its ratio."""
        if moves.stock[at] > 0 and size > (ABSURD_RISE if self.daily else CHANGE_OF_UNIT):
            return True
        least = self.threshold if self.strict and self.daily else CHANGE_OF_UNIT
        return size > least and self._trades_on(moves, at)

    def _trades_on(self, moves: Moves, at: int) -> bool:
        """A fall that ends a halt or a stock's life is the holder's loss."""
        # One day without a new price is common even in a liquid stock.
        return moves.idle[at] <= self.daily and at + NEARBY < len(moves.stock)

    def _unmistakable(self, moves: Moves, at: int, ratio: float, volatility: float) -> bool:
        """Whether a calm stock jumps by a split's ratio and goes on as if nothing had happened."""
        if not self.daily or volatility >= CALM_SHARE[self.strict] * self.threshold:
            return False
        own = moves.stock - moves.market
        after = _root_mean_square(_after(own, at))
        # A bid can double a price, and then pins it near the offer.
        pinned = _root_mean_square(_after(moves.stock, at, 4 * NEARBY)) < volatility / ORDINARY[1]
        return (
            log(ratio) > self.threshold
            and self._trades_on(moves, at)
            and not abs(moves.shares[at]) < log(ratio) / 2
            and after < min(ORDINARY[self.strict] * volatility, AFTERSHOCK_SHARE * self.threshold)
            and _unrest(own, at) < ORDINARY[1] * volatility
            and not pinned
        )


def _with_its_twin(fault: Fault, faults: list[Fault]) -> Fault:
    """The way into a wrong stretch and the way out share a repair, or one would last for ever."""
    for twin in faults if fault.factor == 1 else ():
        near = abs(twin.moves.start - fault.moves.start) < HALF_YEAR
        if twin.factor != 1 and near and abs(twin.jump + fault.jump) < MOST_BLUR:
            return fault._replace(rule=twin.rule, factor=1 / twin.factor)
    return fault


def _nearest(ratios: Floats, moves: tuple[float, ...], blur: float) -> float | None:
    """The ratio, up or down, that one of the log ``moves`` matches to within ``blur``."""
    misses = np.abs(np.log(ratios)[:, None] - np.abs(moves)).min(axis=1)
    return ratios[misses.argmin()] if misses.min() <= blur else None


def _way_back(known: Moves, sizes: Floats, at: int, least: float) -> int | None:
    """The move that ends the excursion which begins at ``at``, if one does within a few rows."""
    moves, market, rows = known.stock, known.market, 0
    for back in range(at + 1, min(at + NEARBY + 1, len(moves))):
        rows += 1 + known.idle[back]
        if rows > NEARBY:
            break
        smaller, larger = sorted((sizes[at], sizes[back]))
        # Over more days a price can leave and return by chance from further away.
        reach = sqrt(back - at)
        if not (larger > least * reach and smaller > larger / 2):
            continue
        trip = moves[at : back + 1]
        total = trip.sum()
        left = abs(trip[0] + trip[-1]), abs(total), abs(total - market[at : back + 1].sum())
        if isnan(sum(left)) or min(left) > UNDONE * larger:
            continue
        sides = _before(moves, at), _after(moves, back)
        around = np.abs(np.concatenate(sides))
        flanked = all(map(len, sides)) or (larger > ABSURD_RISE and len(around) > 0)
        # The peak of a squeeze comes on the heels of a like move, an aftershock after a larger.
        squeezed = (_before(moves, at, 1) / moves[at] > 1 / 2).any()
        aftershock = np.abs(sides[0]).max(initial=0) > 2 * larger
        if flanked and not squeezed and not aftershock:
            between = np.abs(trip[1:-1]).max(initial=0)
            if larger > TICK_CONTRAST * max(median(around.tolist()) * reach, between / 2):
                return back
    return None


def _unrest(moves: Floats, at: int) -> float:
    """The typical move on the less calm side of a jump."""
    sides = _before(moves, at), _after(moves, at)
    return max((_root_mean_square(side) for side in sides if len(side) >= 2), default=np.inf)


def _root_mean_square(moves: Floats) -> float:
    return sqrt(moves @ moves / max(len(moves), 1))


def _before(moves: Floats, at: int, count: int = NEARBY) -> Floats:
    near = moves[max(at - count, 0) : at]
    return near[~np.isnan(near)]


def _after(moves: Floats, at: int, count: int = NEARBY) -> Floats:
    near = moves[at + 1 : at + count + 1]
    return near[~np.isnan(near)]
