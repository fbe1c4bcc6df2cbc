"""Installs through distcc's workers and from sccache's shared store, all on loopback."""

from __future__ import annotations

import contextlib
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping
from typing import IO

from . import harness
from .harness import DEV_CACHE, Bench, print_heading, print_row

OPS = "cpu_adam,fused_adam,utils"
SCCACHE = DEV_CACHE / "sccache/bin/sccache"
REDIS = DEV_CACHE / "redis/bin/redis-server"
WORKERS = 2


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextlib.contextmanager
def serving(*words: object, log: IO[str] | int = subprocess.DEVNULL) -> Iterator[int]:
    """Runs a server whose last word is followed by its port."""
    port = free_port()
    command = [*map(str, words), str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as server:
        try:
            while server.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def install(
    bench: Bench, name: str, launcher: object, variables: Mapping[str, object]
) -> list[str]:
    """Into a new environment, with an empty cache of Opwright's own."""
    python = bench.prepared_layer(f"env-{name}")
    choices = ["--python", python, "--source", bench.sdist(python), "--ops", OPS, "--arch", "9.0"]
    job = bench.opwright(
        "install", *choices, "--launcher", launcher, "--yes", home=name, variables=variables
    ).required()
    return [
        f"{job.seconds:.0f}",
        ", ".join(f"{op['name']} {op['state']}" for op in job.json["ops"]),
    ]


def through_distcc(bench: Bench) -> None:
    options = ["--daemon", "--no-detach", "--log-stderr", "--log-level", "info", "--jobs", 2]
    options += ["--listen", "127.0.0.1", "--allow", "127.0.0.1", "--port"]
    logs = [bench.folder / f"worker-{number}.log" for number in range(WORKERS)]
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(log.open("w")) for log in logs]
        ports = [stack.enter_context(serving("distccd", *options, log=file)) for file in files]
        hosts = " ".join(f"127.0.0.1:{port}/2" for port in ports)
        variables = {"DISTCC_HOSTS": hosts, "DISTCC_DIR": bench.folder, "DISTCC_FALLBACK": 0}
        cells = install(bench, "distcc", "distcc", variables)
    counts = " + ".join(str(log.read_text().count("COMPILE_OK")) for log in logs)
    print_row("distcc", *cells, f"{counts} remote jobs")


def through_sccache(bench: Bench) -> None:
    with serving(REDIS, "--bind", "127.0.0.1", "--save", "", "--port") as store:
        for name in ("first", "second"):
            # Two machines of one kind: each has its own server, and its cache at the same path.
            variables = {
                "SCCACHE_REDIS_ENDPOINT": f"tcp://127.0.0.1:{store}",
                "SCCACHE_SERVER_PORT": free_port(),
                "OPWRIGHT_HOME": bench.folder / "sccache",
            }
            try:
                cells = install(bench, name, SCCACHE, variables)
                asking = ["--show-stats", "--stats-format", "json"]
                stats = harness.run(SCCACHE, *asking, variables=variables).json["stats"]
            finally:
                harness.run(SCCACHE, "--stop-server", variables=variables)
            hits, misses = (
                sum(stats[f"cache_{of}"]["counts"].values()) for of in ("hits", "misses")
            )
            print_row(f"sccache, {name} machine", *cells, f"{hits} hits, {misses} misses")
            bench.opwright("cache", "clear", variables=variables).required()


def run(bench: Bench) -> bool:
    print_heading("Launcher", "Seconds", "Ops", "Its own count")
    for name, measure in {"distcc": through_distcc, "sccache": through_sccache}.items():
        if bench.wants(name):
            measure(bench)
    return True
