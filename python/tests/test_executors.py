"""Work that is cut up merges to exactly the result of one process."""

import multiprocessing
import operator
import os
import pkgutil
import shutil
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest.mock import MagicMock

import outwit
import pandas as pd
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
        lambda **how: market.simulate(pd.read_csv("examples/shop/prices.csv"), games=9, rows=True, seed=1, **how),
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


@pytest.fixture
def stand_in(monkeypatch):
    """A Ray that starts nothing, and notes whether each `init` came under the guards."""
    ray = MagicMock()
    ray.is_initialized.return_value = False
    ray.calls = []
    ray.init = lambda **terms: ray.calls.append(terms | {"guarded": not ray._private.ray_constants.ENABLE_RAY_CLUSTER})
    ray._private.ray_constants.ENABLE_RAY_CLUSTER = True
    modules = {"ray": ray, "ray._private": ray._private, "ray._private.node": ray._private.node}
    modules["ray._private.ray_constants"] = ray._private.ray_constants
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pkgutil, "resolve_name", lambda name: operator.attrgetter(name.removeprefix("ray."))(ray))
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
    return ray


@pytest.mark.parametrize("address, variable", [(None, None), ("local", None), (None, "local"), (None, "")])
def test_a_new_ray_is_always_guarded(stand_in, monkeypatch, address, variable):
    if variable is not None:
        monkeypatch.setenv("RAY_ADDRESS", variable)
    ray_executor(address, num_cpus=3).shutdown()
    terms = {"address": "local", "num_cpus": 3, "include_dashboard": False, "_node_ip_address": "127.0.0.1"}
    assert stand_in.calls == [terms | {"guarded": True}]


def test_a_cluster_is_joined_as_it_is(stand_in):
    with pytest.warns(outwit.InputWarning, match="num_cpus"):
        ray_executor("cluster.invalid:6379", num_cpus=3).shutdown()
    assert stand_in.calls == [{"address": "cluster.invalid:6379", "guarded": False}]
