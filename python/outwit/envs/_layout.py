"""What the numbers of a market's observations and actions mean. `python/src/encoder.rs` works them out."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _native
from .._market_players import Choice, View
from ._base import checked_action

Array: TypeAlias = NDArray[Any]
Policy: TypeAlias = Callable[[Array, Array], Any]


class Actions(spaces.Discrete):
    """Makes the same draws as `Discrete`, whose checks of a mask take longer than a turn of the game."""

    def sample(self, mask: Any = None, *others: Any, **named: Any) -> np.int64:
        is_usual = isinstance(mask, np.ndarray) and mask.dtype == np.int8 and mask.shape == (self.n,)
        if is_usual and not others and not named:
            legal = mask.nonzero()[0]
            if 0 < len(legal) == mask.tobytes().count(1):
                return np.int64(legal[self.np_random.integers(len(legal))])
        return super().sample(mask, *others, **named)


@dataclasses.dataclass(frozen=True)
class Layout:
    goods: list[str]
    values: list[int]
    supplies: list[int | None]
    # That of the starting wallet.
    worth: int
    exchanges: list[str]
    # With Swiper, if he plays.
    teddies: int
    has_swiper: bool
    actions: int
    sizes: tuple[int | None, ...]
    max_time: int
    flat: bool
    lenient: bool

    def features(self) -> list[str]:
        seats = ["own", *(f"rival {number}" for number in range(1, self.teddies))]
        if self.has_swiper:
            seats[-1] = "swiper"
        of_a_seat = [*(f"holds {good}" for good in self.goods), *(f"at {name}" for name in self.exchanges), "time left"]
        of_goods = [f"{what}: {good}" for what in ("value", "left") for good in self.goods]
        return of_goods + [f"{seat}: {feature}" for seat in seats for feature in of_a_seat]

    def action_names(self) -> list[str]:
        trades = range((self.actions - 1) // len(self.sizes))
        return ["pass", *(f"trade {trade} × {size or 'most'}" for trade in trades for size in self.sizes)]

    def space(self) -> spaces.Space[Any]:
        shape = (len(self.features()),)
        if self.flat:
            return spaces.Box(0, 1, shape, np.float32)
        mask = spaces.Box(0, 1, (self.actions,), np.int8)
        return spaces.Dict(observation=spaces.Box(-1, 2.0**64, shape, np.float32), action_mask=mask)

    def choice(self, action: int, most: Callable[[], Sequence[int]]) -> Choice:
        """The order that an action stands for. `most` gives the largest order of each trade here."""
        if action == 0:
            return None
        trade, size = divmod(action - 1, len(self.sizes))
        times = self.sizes[size]
        if times is not None and not self.lenient:
            return trade, times
        largest = max(most()[trade : trade + 1], default=0)
        times = times or max(largest, 1)
        return None if self.lenient and times > largest else (trade, times)


def arrays(encoded: tuple[bytearray, bytearray]) -> tuple[Array, Array]:
    """An observation and its mask."""
    return np.frombuffer(encoded[0], np.float32), np.frombuffer(encoded[1], np.int8)


class PolicyPlayer:
    """A policy as a market strategy."""

    def __init__(self, layout: Layout, policy: Policy, name: str) -> None:
        self._layout, self._policy, self.__name__ = layout, policy, name
        self._exchanges = {name: index for index, name in enumerate(layout.exchanges)}
        self._encoders: dict[int, _native.Encoder] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return PolicyPlayer, (self._layout, self._policy, self.__name__)

    def __call__(self, view: View) -> Choice:
        layout, most = self._layout, [trade.most_times for trade in view.trades]
        teddies = [view, *view.rivals]
        if list(view.values) != layout.goods or any(teddy.exchange not in self._exchanges for teddy in teddies):
            raise ValueError(f"{self.__name__} was made for a world with other goods or exchanges")
        if view.max_time not in self._encoders:
            self._encoders[view.max_time] = _native.Encoder(dataclasses.replace(layout, max_time=view.max_time))
        seats = [(one.teddy, one.time, self._exchanges[one.exchange], list(one.wallet.values())) for one in teddies]
        left = [view.left.get(good) for good in layout.goods]
        seen = arrays(self._encoders[view.max_time].encode(seats, list(view.values.values()), left, most))
        return layout.choice(checked_action(self._policy(*seen), layout.actions), lambda: most)
