"""Python callables as players, and calls that are stopped."""

import copy
import dataclasses
import functools
import signal
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from outwit import InputWarning, market, rps


def test_a_strategy_plays_as_the_same_bot_does():
    def gain(view, trade):
        worth = [sum(view.values[good] * n for good, n in side.items()) for side in (trade.get, trade.give)]
        return (worth[0] - worth[1]) * min(trade.most_times, 1000)

    def bot(view):
        best = max(view.trades, key=lambda trade: gain(view, trade))
        return (best.index, min(best.most_times, 1000)) if gain(view, best) > 0 else None

    terms = {"games": 3, "max_time": 60, "level": 2, "seed": 4}
    ours = market.simulate(players=[bot, "random"], **terms)
    assert ours == market.simulate(players=["bot=exec:python3 examples/bots/market.py", "random"], **terms)
    assert ours.strategies[0].mean_value > 1000


@pytest.mark.parametrize(
    "order, reason", [((0, 10**30), "cannot pay"), ((99, 1), "trade elsewhere"), ((0, 0), "nonsense")]
)
def test_the_referee_judges_a_strategy(order, reason):
    assert market.play(players=[lambda view: order, "greedy"]).evicted[0].reason == reason


@pytest.mark.parametrize(
    "run",
    [
        lambda bot, games: market.simulate(players=[bot, "random"], games=games, level=1),
        lambda bot, games: rps.match(bot, "rock", games=games),
    ],
)
def test_a_bots_first_fault_is_told_at_once(run):
    bot = "exec:sh -c 'echo stone; cat >/dev/null'"
    with pytest.warns(InputWarning, match="loses a game") as told:
        run(bot, 5)
    assert len(told) == 1

    # As an error, it ends a batch that would take days.
    with warnings.catch_warnings(), pytest.raises(InputWarning):
        warnings.simplefilter("error")
        run(bot, 10**8)


def test_a_player_sees_its_own_side():
    def cycle(history):
        return history.moves[(history.moves.index(history[-1][0]) + 1) % 3] if history else "rock"

    assert rps.match(cycle, "markov", games=20, seed=1) == rps.match("cycle", "markov", games=20, seed=1)
    assert rps.evaluate(cycle, "examples/rps/games.csv").score == pytest.approx(
        rps.evaluate("cycle", "examples/rps/games.csv").score
    )


@pytest.mark.parametrize(
    "run",
    [
        lambda p: market.simulate(players=[p]),
        lambda p: market.play(players=[p]),
        lambda p: rps.match("rock", p),
        lambda p: rps.tournament([p, "rock"]),
        lambda p: rps.play(["rock"], against=p),
    ],
)
def test_a_players_mistake_ends_the_call(run):
    with pytest.raises(ZeroDivisionError):
        run(lambda seen: 1 / 0)
    with pytest.raises(ValueError, match="stone"):
        run(lambda seen: ["stone"])


def test_an_unknown_move_is_an_error():
    with pytest.raises(ValueError, match="lizard"):
        rps.match(lambda history: "lizard", "rock")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: market.simulate(games=10**12),
        lambda: market.simulate(games=10**12, players=[lambda view: None]),
        lambda: rps.match("champion", "markov", games=10**9),
        lambda: rps.tournament(["champion", "markov", lambda history: "rock"], games=10**9),
        lambda: rps.evolve(population=2000, generations=10_000),
    ],
)
def test_ctrl_c_stops_a_long_call(endless):
    # A run started in the background inherits an ignored Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer runs only if the call has let go of the interpreter's lock.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_calls_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: market.simulate(games=20, seed=1), range(8)))
    assert results == [market.simulate(games=20, seed=1)] * 8


def ordering(times):
    def order(view):
        return (0, times) if view.trades[0].most_times >= times else None

    return order


class Idle:
    def __call__(self, view):
        return None

    def play(self, view):
        return None


def greedy(view):
    return None


IDLE = Idle()


@pytest.mark.parametrize(
    "players, names",
    [
        ([lambda view: None, lambda view: None], ["<lambda>", "<lambda> 2"]),
        ([ordering(1), ordering(2), ordering(3)], ["order", "order 2", "order 3"]),
        ([functools.partial(greedy), functools.partial(greedy)], ["partial", "partial 2"]),
        ([Idle(), Idle()], ["Idle", "Idle 2"]),
        ([greedy, "Greedy"], ["greedy 2", "greedy"]),
        ([greedy, greedy, IDLE.play, IDLE.play, Idle().play], ["greedy", "play", "play 2"]),
    ],
)
def test_only_the_same_player_shares_a_row(players, names):
    result = market.simulate(players=players, games=2, max_time=5, level=2)
    assert [row.strategy for row in result.strategies] == names


def test_rps_players_are_named_apart():
    field = [lambda _: "rock", lambda _: "paper", rps.program("-> rock"), rps.program("-> paper")]
    assert {row.player for row in rps.tournament(field, games=2).ranking} == {
        "<lambda>",
        "<lambda> 2",
        "program",
        "program 2",
    }
    assert rps.match(*field[:2], games=1).players == ["<lambda>", "<lambda> 2"]


def test_a_view_is_a_copy():
    world = market.convert().to_dict()

    def vandal(view):
        assert view.world == world == dataclasses.asdict(view)["world"] == copy.copy(view).world
        assert len(view.trades) == 4
        view.world["exchanges"][0]["trades"].clear()
        assert view.world != world

    assert market.simulate(players=[vandal], games=2, max_time=9, level=2).turns > 2


def test_every_listed_player_plays():
    assert len(market.play(players=market.players(), max_time=4, level=2).ranking) == len(market.players()) > 5
    for variant in ("classic", "spock"):
        assert rps.tournament(rps.players(variant=variant), variant=variant, games=1).kept
    assert set(rps.players(variant="spock")) - set(rps.players()) == {"spock", "lizard"}
