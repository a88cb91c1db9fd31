"""Batches on a Ray cluster. Needs the extra `ray`; scheduling and retries are Ray's."""

import contextlib
import os
import threading
import warnings
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Executor, Future, InvalidStateError
from typing import Any, ParamSpec, TypeVar

from ._errors import InputWarning

__all__ = ["ray_executor"]

P = ParamSpec("P")
T = TypeVar("T")


def ray_executor(address: str | None = None, *, num_cpus: int | None = None, **task_options: Any) -> Executor:
    """An executor whose calls are Ray tasks, with `task_options` such as `max_retries`.

    If `ray.init()` has been called, it uses that Ray and leaves it running. If not, it joins the cluster at
    `address` (or `$RAY_ADDRESS`). With neither, or with `local`, it starts Ray on this machine, with `num_cpus`
    workers: on loopback only, without the dashboard or usage statistics. `shutdown()`, or the end of a `with` block,
    undoes what it did. Every node needs this release of outwit.
    """
    address = address or os.environ.get("RAY_ADDRESS")
    try:
        import ray
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("ray_executor needs Ray: install outwit with its extra, outwit[ray]") from error
    is_ours = not ray.is_initialized()
    # To Ray, "local" is no address but an order to start a new instance.
    is_new = is_ours and address in (None, "", "local")
    if num_cpus is not None and not is_new:
        warnings.warn("num_cpus has no effect on a Ray that is running already", InputWarning, stacklevel=2)
    if is_ours and not is_new:
        ray.init(address=address)
    elif is_ours:
        _start_on_loopback(ray, num_cpus)
    return _RayExecutor(ray, task_options, is_ours)


def _start_on_loopback(ray: Any, num_cpus: int | None) -> None:
    """Ray has no public switch for two of these. If a release renames one, this fails before anything starts."""
    from unittest.mock import patch

    with (
        patch.dict(os.environ, RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
        # Otherwise Ray replaces 127.0.0.1 with the machine's outward address.
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
        # That process asks the clouds' metadata servers where it runs, even with dashboard and statistics off.
        patch("ray._private.node.Node.start_api_server"),
    ):
        ray.init(address="local", num_cpus=num_cpus, include_dashboard=False, _node_ip_address="127.0.0.1")


def _apply(function: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]) -> T:
    return function(*args, **kwargs)


class _RayExecutor(Executor):
    def __init__(self, ray: Any, task_options: dict[str, Any], is_ours: bool) -> None:
        self._ray, self._is_ours, self._is_shut = ray, is_ours, False
        self._task = ray.remote(_apply).options(**task_options)
        self._pending: set[Future[Any]] = set()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._is_shut:
            raise RuntimeError("cannot schedule new futures after shutdown")
        task = self._task.remote(fn, args, kwargs)
        # Ray's own future cannot cancel its task. This one stays pending, so it can at any time.
        future: Future[T] = Future()

        def settle(done: Future[T]) -> None:
            error = done.exception()
            with contextlib.suppress(InvalidStateError):
                future.set_exception(error) if error else future.set_result(done.result())

        def forget(_: Future[T]) -> None:
            self._pending.discard(future)
            if future.cancelled():
                future.set_running_or_notify_cancel()
                self._ray.cancel(task)

        self._pending.add(future)
        future.add_done_callback(forget)
        task.future().add_done_callback(settle)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._is_shut = True
        if cancel_futures:
            for future in self._pending.copy():
                future.cancel()
        if wait:
            self._finish()
        else:
            threading.Thread(target=self._finish).start()

    def _finish(self) -> None:
        futures.wait(self._pending.copy())
        if self._is_ours:
            self._is_ours = False
            self._ray.shutdown()
