"""The market and rock-paper-scissors as environments, on the referees of `outwit.market` and `outwit.rps`.

`market_env` and `rps_env` are PettingZoo's AEC environments. `market_gym` and `rps_gym` are Gymnasium's, of one agent,
and are registered as `outwit/Market-v0` and `outwit/RPS-v0`. Each can be copied or pickled in the middle of a game.
Needs the extra `pettingzoo`.

>>> env = rps_gym("rock")
>>> seen, info = env.reset(seed=1)
>>> env.step(env.moves.index("paper"))[1]
1.0
"""

try:
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]  # noqa: F401
except ModuleNotFoundError:
    raise ModuleNotFoundError("outwit.envs needs PettingZoo: install outwit with outwit[pettingzoo]") from None

from ._gym import MarketGym, RpsGym, market_gym, rps_gym
from ._market import MarketEnv, market_env
from ._rps import RpsEnv, rps_env

__all__ = ["MarketEnv", "MarketGym", "RpsEnv", "RpsGym", "market_env", "market_gym", "rps_env", "rps_gym"]

gymnasium.register("outwit/Market-v0", "outwit.envs:market_gym")
gymnasium.register("outwit/RPS-v0", "outwit.envs:rps_gym")
