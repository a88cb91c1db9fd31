"""Each game as a Gymnasium environment of one agent."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import gymnasium

from .. import market, rps
from ._base import RENDER_MODES, GameEnv
from ._layout import Array, Policy
from ._market import MarketEnv, market_env
from ._rps import RpsEnv, rps_env

E = TypeVar("E", bound=GameEnv)


def market_gym(
    world: market.WorldLike = "sicily",
    *,
    players: Sequence[market.Player | None] = (None, "greedy"),
    flat: bool = True,
    reward: str = "log",
    lenient: bool = True,
    **terms: Any,
) -> "MarketGym":
    """The market for one agent, whose seat is the `None` among `players`. The keywords are those of `market_env`.

    The defaults suit a learner that knows nothing of masks.

    >>> market_gym().features[:2]
    ['value: Honey', 'value: Monkey Wrench']
    """
    return MarketGym(market_env(world, players=players, flat=flat, reward=reward, lenient=lenient, **terms))


def rps_gym(opponent: rps.Player = "reader", **terms: Any) -> "RpsGym":
    """Rock-paper-scissors for one agent. The keywords are those of `rps_env`."""
    return RpsGym(rps_env(opponent, **terms))


class _OneAgent(gymnasium.Env[Any, Any], Generic[E]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}

    def __init__(self, game: E) -> None:
        if len(game.possible_agents) != 1:
            raise ValueError(f"a Gymnasium environment has one agent, not {len(game.possible_agents)}")
        self.game = game
        self._agent = game.possible_agents[0]
        self.observation_space, self.action_space = game.observation_space(self._agent), game.action_space(self._agent)
        self.render_mode = game.render_mode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Starts game 0 of `seed`; without a seed, the next game."""
        self.game.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self.game.observe(self._agent), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays the agent's turn, and then the others' up to its next. Once the game is over, it does nothing."""
        game, agent, reward = self.game, self._agent, 0.0
        if not (game.agents and game.terminations[agent]):
            game.step(action)
            reward = game.rewards[agent]
        return game.observe(agent), reward, game.terminations[agent], False, self._info()

    def render(self) -> Any:
        """The game as text: returned in the mode `ansi`, and printed in the mode `human`."""
        return self.game.render()

    def close(self) -> None:
        """Ends the game under way, and stops any bot."""
        self.game.close()

    def _info(self) -> dict[str, Any]:
        # A vector environment packs each key's values into an array, where None has no place.
        return {key: value for key, value in self.game.infos[self._agent].items() if value is not None}


class MarketGym(_OneAgent[MarketEnv]):
    """The environment that `market_gym` makes. `game` is the `MarketEnv` within, which describes it."""

    @property
    def features(self) -> list[str]:
        """The name of each number of an observation."""
        return self.game.features

    @property
    def action_names(self) -> list[str]:
        """The name of each action."""
        return self.game.action_names

    def action_masks(self) -> Array:
        """Whether the referee would accept each action now, under the name that sb3-contrib asks for."""
        return self.game.action_mask(self._agent).astype(bool)

    def as_player(self, policy: Policy, name: str = "policy") -> market.Strategy:
        """See `MarketEnv.as_player`."""
        return self.game.as_player(policy, name)

    def ending(self) -> market.Ending:
        """The ranking as it stands."""
        return self.game.ending()


class RpsGym(_OneAgent[RpsEnv]):
    """The environment that `rps_gym` makes. `game` is the `RpsEnv` within, which describes it."""

    @property
    def features(self) -> list[str]:
        """The name of each number of an observation."""
        return self.game.features

    @property
    def moves(self) -> list[str]:
        """The name of each action."""
        return self.game.moves

    def as_player(self, policy: Callable[[Array], Any], name: str = "policy") -> Callable[[rps.History], str]:
        """See `RpsEnv.as_player`."""
        return self.game.as_player(policy, name)
