"""Work that is cut up merges to exactly the result of one process."""

import multiprocessing
import os
import shutil
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest
from outwit import market, rps
from outwit.distributed import ray_executor


class Dice:
    """A player of both games. Workers cannot import this file, so it is sent by value or by a fork."""

    def __call__(self, seen):
        if isinstance(seen, rps.History):
            return seen.random.choice(seen.moves)
        return seen.random.choice([None, *((trade.index, 1) for trade in seen.trades if trade.most_times)])


def assert_same(executor):
    # Copies that exist only in this test's folder, where no worker is.
    market.convert("fair", output="world.toml")
    shutil.copy("examples/rps/games.csv", "people.csv")
    shutil.copy("examples/rps/brief.rps", "mine.rps")
    for run in (
        lambda **how: market.simulate("world.toml", games=101, game=5, wallet="70 Honey", seed=1, **how),
        lambda **how: market.simulate(games=7, players=[Dice(), "greedy"], max_time=40, seed=2, **how),
        lambda **how: rps.tournament(["mine.rps", "evolved", "copy", "markov", Dice()], games=30, seed=3, **how),
        lambda **how: rps.tournament({"mine": "mine.rps", "b": "copy", "c": "cycle"}, exact=True, **how),
        lambda **how: rps.tournament({"a": "markov", "b": Dice()}, games=9, seed=3, **how),
        lambda **how: rps.sweep("people.csv", length=[1, 2, 3], population=8, generations=2, seed=4, **how),
    ):
        assert run(executor=executor) == run(executor=executor, parts=2) == run()
    drawn = market.simulate(games=10, executor=executor)
    assert drawn == market.simulate(games=10, seed=drawn.seed)
    with pytest.raises(ZeroDivisionError):
        market.simulate(games=3, players=[divide], executor=executor)


def divide(view):
    return 1 / 0


def test_threads():
    with ThreadPoolExecutor(2) as executor:
        assert_same(executor)
        with pytest.raises(ValueError, match="at least 1 game"):
            market.simulate(games=0, executor=executor)


def test_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork"), os.chdir, ("/",)) as executor:
        assert_same(executor)


def test_ray(monkeypatch, tmp_path):
    import ray

    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    ray.cloudpickle.register_pickle_by_value(__import__(__name__))
    monkeypatch.chdir("/")
    with ray_executor(num_cpus=2) as executor:
        monkeypatch.chdir(tmp_path)
        assert_same(executor)
        assert executor.submit(os.getpid).result() != os.getpid()
        assert executor.submit(time.sleep, 1000).cancel()
        with ray_executor() as guest:
            assert list(guest.map(abs, [-1, 2])) == [1, 2]
        assert ray.is_initialized()
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        hosts = {link.laddr.ip for process in processes for link in process.net_connections()}
        assert {host.removeprefix("::ffff:") for host in hosts} - {"::1"} == {"127.0.0.1"}
        assert not any("dashboard.py" in word for process in processes for word in process.cmdline())
    assert not ray.is_initialized()
