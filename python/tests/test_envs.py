import pytest
from outwit import market
from outwit.envs import market_env
from pettingzoo.test import api_test, seed_test

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

TERMS = [
    {},
    {"players": ["greedy", None, "random", None], "max_time": 40},
    {"world": "fair", "players": [None], "level": 0},
]


@pytest.mark.parametrize("terms", TERMS)
def test_pettingzoos_own_checks(terms):
    api_test(market_env(**terms), num_cycles=1000)
    seed_test(lambda: market_env(**terms))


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
