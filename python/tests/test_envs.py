import copy
import math
import pickle
import signal
import sys
import threading
import time
from pathlib import Path

import gymnasium
import numpy as np
import psutil
import pytest
import supersuit
from gymnasium.utils.env_checker import check_env, data_equivalence
from outwit import market, rps
from outwit.envs import market_env, market_gym, rps_env, rps_gym
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.conversions import aec_to_parallel, turn_based_aec_to_parallel

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

MARKET_BOT, RPS_BOT = (f"exec:{sys.executable} examples/bots/{game}.py" for game in ("market", "rps"))


class Counter:
    """A player of both games whose state is its own, and not in `memory`."""

    turns = 0

    def __call__(self, seen):
        self.turns += 1
        if isinstance(seen, rps.History):
            return seen.moves[(self.turns + seen.random.randrange(2)) % 3]
        offers = [trade.index for trade in seen.trades if trade.most_times]
        return (offers[(self.turns + seen.random.randrange(2)) % len(offers)], 1) if offers else None


ENVS = {
    "market": market_env,
    "market among others": lambda: market_env(players=["greedy", None, "random", None], max_time=40),
    "market alone": lambda: market_env("fair", players=[None], level=0),
    "market, flat": lambda: market_env(flat=True, reward="rank", max_time=200),
    "market, lenient": lambda: market_env(players=[None, "greedy"], flat=True, reward="log", lenient=True),
    "rps": rps_env,
    "rps of two": lambda: rps_env(None, variant="spock", rounds=30),
}


@pytest.mark.parametrize("name", ENVS)
def test_pettingzoos_own_checks(name):
    api_test(ENVS[name](), num_cycles=1000)
    seed_test(ENVS[name])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name, terms",
    [
        ("Market", {}),
        ("Market", {"flat": False, "reward": "rank", "players": ["random", None]}),
        ("RPS", {}),
        ("RPS", {"opponent": "markov", "variant": "spock"}),
    ],
)
def test_gymnasiums_own_check(name, terms):
    check_env(gymnasium.make(f"outwit/{name}-v0", **terms).unwrapped)


def concatenated(env, to_parallel=aec_to_parallel):
    vector = supersuit.pettingzoo_env_to_vec_env_v1(to_parallel(env))
    return supersuit.concat_vec_envs_v1(vector, 3, num_cpus=0, base_class="gymnasium")


@pytest.mark.parametrize(
    "make",
    [
        lambda: concatenated(rps_env(None)),
        lambda: concatenated(rps_env("markov")),
        lambda: concatenated(market_env(players=[None, lambda view: None], flat=True, lenient=True, max_time=30)),
        lambda: concatenated(market_env(flat=True, lenient=True, max_time=20), turn_based_aec_to_parallel),
        lambda: gymnasium.make_vec("outwit.envs:outwit/Market-v0", 3, max_time=30),
        lambda: gymnasium.make_vec("outwit/RPS-v0", 3),
    ],
)
def test_vector_environments(make):
    envs = make()
    envs.reset(seed=1)
    space = getattr(envs, "single_action_space", envs.action_space)
    space.seed(1)
    ended = 0
    for _ in range(60):
        seen, _, terminated, _, _ = envs.step(np.array([space.sample() for _ in range(envs.num_envs)]))
        ended += terminated.sum()
    assert ended >= 3 and len(seen) == envs.num_envs >= 3


def run(env, choose):
    """Plays to the end, and returns each agent's total reward and last info."""
    totals, infos = dict.fromkeys(env.agents, 0), {}
    for agent in env.agent_iter():
        seen, reward, terminated, _, infos[agent] = env.last()
        totals[agent] += reward
        env.step(None if terminated else choose(seen["action_mask"]))
    return totals, infos


def test_it_is_the_same_game_as_play():
    def last_trade(view):
        return next(((trade.index, trade.most_times) for trade in reversed(view.trades) if trade.most_times), None)

    env = market_env(players=["random", None, "greedy"], max_time=200)
    for game in range(3):
        env.reset(seed=None if game else 7)
        totals, infos = run(env, lambda mask: mask.nonzero()[0][-1])
        players = {"random": "random", "agent": last_trade, "greedy": "greedy"}
        assert env.ending() == market.play(players=players, max_time=200, seed=7, game=game)
        assert totals["teddy_1"] == infos["teddy_1"]["value"] - 1000


@pytest.mark.parametrize("level", range(6))
def test_the_mask_allows_only_what_is_accepted(level):
    env = market_env(level=level, max_time=300)
    env.reset(seed=level)
    space = env.action_space("teddy_0")
    space.seed(level)
    run(env, space.sample)
    assert not env.ending().evicted


def test_a_masked_action_is_punished():
    env = market_env(players=[None], sizes=[10**6], render_mode="ansi")
    env.reset(seed=1)
    assert env.observe("teddy_0")["action_mask"].sum() == 1 and "teddy 0 (agent): 1,000" in env.render()
    assert run(env, lambda mask: 1) == (
        {"teddy_0": -1000},
        {"teddy_0": {"value": 0, "rank": None, "evicted": "cannot pay"}},
    )


def test_an_agent_sees_itself_first():
    env = market_env(level=2, max_time=9)
    env.reset(seed=1)
    mover = env.agent_selection
    env.step(1)
    own, other = (env.observe(agent)["observation"][12:].reshape(2, -1) for agent in (mover, env.agent_selection))
    assert (own == other[::-1]).all()
    assert (list(own[0, :2]), own[0, -1], own[1, -1]) == ([996, 1], 8, 9)


def play_on(env, steps):
    """What the agents see and get, under actions that depend on nothing else."""
    told = []
    for step in range(steps):
        if not env.agents:
            env.reset()
        seen, reward, terminated, _, info = env.last()
        told.append((env.agent_selection, seen, reward, terminated, info))
        legal = seen["action_mask"].nonzero()[0] if isinstance(seen, dict) else range(3)
        env.step(None if terminated else legal[step * step % len(legal)])
    return told


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "make",
    [
        lambda: market_env(max_time=60),
        lambda: market_env("mine.toml", players=[None, "random", "explorer", Counter(), None], max_time=60),
        lambda: market_env(players=[None, MARKET_BOT, "loop"], max_time=60),
        lambda: rps_env("champion", rounds=20),
        lambda: rps_env("mine.rps", rounds=20),
        lambda: rps_env(RPS_BOT, rounds=20),
        lambda: rps_env(Counter(), rounds=20),
        lambda: rps_env(None, rounds=20),
    ],
)
def test_a_copy_plays_on_as_the_original_does(make, duplicate):
    market.convert(output="mine.toml")
    Path("mine.rps").write_text(Path("examples/rps/brief.rps").read_text())
    env = make()
    Path("mine.toml").unlink()
    Path("mine.rps").unlink()
    env.reset(seed=3)
    play_on(env, 7)
    twin = duplicate(env)
    assert data_equivalence(play_on(twin, 90), play_on(env, 90), exact=True)
    env.close()
    duplicate(env).reset()


def test_copies_with_no_seed_play_different_games():
    env = market_env(players=["random", "random", None])
    twins = [copy.deepcopy(env) for _ in range(2)]
    assert not data_equivalence(*(play_on(twin, 30) for twin in twins))


@pytest.mark.parametrize("mishap", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("make", [lambda player: market_env(players=[None, player]), rps_env])
def test_an_exception_ends_only_its_game(make, mishap):
    def once(seen):
        if mishaps:
            raise mishaps.pop()
        return "rock" if isinstance(seen, rps.History) else None

    mishaps, env = [], make(once)
    env.reset(seed=1)
    expected = play_on(env, 5)
    mishaps.append(mishap)
    with pytest.raises(mishap):
        play_on(env, 5)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=1)
    assert data_equivalence(play_on(env, 5), expected)


def test_others_move_without_the_lock_and_hear_ctrl_c():
    # Once the agent is evicted, the others have an endless game to themselves.
    env = market_env(players=[None, "random", "random"], level=2, max_time=10**9, sizes=[10**6])
    env.reset(seed=1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer runs only if the step has let go of the interpreter's lock.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        env.step(1)
    env.reset(seed=1)
    env.step(0)
    assert env.agents == ["teddy_0"]


@pytest.mark.parametrize("make", [lambda: market_env(players=[None, MARKET_BOT]), lambda: rps_env(RPS_BOT)])
def test_close_stops_the_bots(make):
    before = set(psutil.Process().children())
    env = make()
    env.reset(seed=1)
    play_on(env, 3)
    assert len(set(psutil.Process().children()) - before) == 1
    env.close()
    assert set(psutil.Process().children()) <= before


def test_a_bot_that_fails_loses_what_is_left():
    env = rps_gym(f"exec:{sys.executable} -c pass")
    env.reset()
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["score"]) == (9, True, 9) and info["fault"]


def test_a_new_seed_or_a_copy_does_not_plan_again():
    started = time.process_time()
    env = market_env(players=[None, "planner"], max_time=40)
    planned = time.process_time()
    for seed in range(3):
        env.reset(seed=seed)
        copy.deepcopy(env)
    assert time.process_time() - planned < planned - started


def test_features_are_named_and_scaled():
    raw, flat = (market_env(players=[None, "greedy"], flat=flat) for flat in (False, True))
    for env in (raw, flat):
        env.reset(seed=1)
        env.step(env.action_names.index("trade 0 × 8"))
    seen = dict(zip(raw.features, raw.observe("teddy_0")["observation"], strict=True))
    wallet = next(row.wallet for row in raw.ending().ranking if row.teddy == 0)
    assert seen["own: holds Honey"] == wallet["Honey"] and seen["own: at Messina"] == 1 and seen["left: Honey"] == -1
    scaled = dict(zip(flat.features, flat.observe("teddy_0"), strict=True))
    assert scaled["value: Honey"] == 0.5 and 0.4 < scaled["own: holds Honey"] < 0.6 and "swiper: time left" in scaled
    normalised = supersuit.normalize_obs_v0(flat)
    normalised.reset(seed=1)
    assert len(set(normalised.observe("teddy_0"))) >= 4


def test_rewards_add_up():
    totals = {}
    for reward in ("worth", "log", "rank"):
        env = market_env(players=[None, "greedy", "random"], max_time=100, reward=reward)
        env.reset(seed=2)
        total, infos = run(env, lambda mask: mask.nonzero()[0][-1])
        totals[reward] = total["teddy_0"]
    value, rank = infos["teddy_0"]["value"], infos["teddy_0"]["rank"]
    assert totals == pytest.approx(
        {"worth": value - 1000, "log": math.log((value + 1) / 1001), "rank": 1 - 2 * (rank - 1) / 3}
    )


def test_a_lenient_game_takes_a_masked_action_as_a_pass():
    endings = []
    for action in (0, 1):
        env = market_env(players=[None], sizes=[10**6], lenient=True, max_time=20)
        env.reset(seed=1)
        run(env, lambda mask, action=action: action)
        endings.append(env.ending())
    assert endings[0] == endings[1]


def whim(seen, mask=(1, 1, 1)):
    """A policy that any difference in an observation sways."""
    legal = np.flatnonzero(mask)
    return legal[sum(seen.tobytes()[::3]) % len(legal)]


@pytest.mark.parametrize("flat", [False, True])
def test_a_policy_plays_in_simulate_as_in_its_environment(flat):
    env = market_gym(players=["random", None], max_time=150, flat=flat)
    (seen, _), is_over = env.reset(seed=5), False
    while not is_over:
        seen, _, is_over, _, _ = env.step(whim(seen if flat else seen["observation"], env.action_masks()))
    player = pickle.loads(pickle.dumps(env.as_player(whim, "agent")))
    assert market.play(players=["random", player], max_time=150, seed=5) == env.ending()
    with pytest.raises(ValueError, match="other goods"):
        market.play("fair", players=[player])
    with pytest.raises(ValueError, match="more seats"):
        market.play(players=[player, "random", "random"])


def test_a_policy_plays_rps_as_in_its_environment():
    env = rps_gym("cycle", rounds=40)
    (seen, _), is_over, score = env.reset(seed=1), False, 0
    while not is_over:
        seen, reward, is_over, _, info = env.step(whim(seen))
        score += reward
    assert score == info["score"] == rps.match(env.as_player(whim), "cycle", rounds=40, games=1).score


def test_a_second_agent_cannot_see_the_first_ones_move():
    env = rps_env(None)
    env.reset()
    before = env.observe("player_1")
    env.step(env.moves.index("rock"))
    assert (env.observe("player_1") == before).all()
    env.step(env.moves.index("paper"))
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert dict(zip(env.features, env.observe("player_1"), strict=True))["1 ago: own paper"] == 1


def test_actions_are_drawn_as_gymnasium_draws_them():
    ours = market_env().action_space("teddy_0")
    theirs = gymnasium.spaces.Discrete(ours.n)
    ours.seed(1)
    theirs.seed(1)
    masks = [None, np.zeros(ours.n, np.int8), *np.random.default_rng(1).integers(2, size=(99, ours.n), dtype=np.int8)]
    assert ours == theirs and [ours.sample(mask) for mask in masks] == [theirs.sample(mask) for mask in masks]
    with pytest.raises((AssertionError, ValueError)):
        ours.sample(np.full(ours.n, 2, np.int8))
