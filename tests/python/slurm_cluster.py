"""A real Slurm of several nodes on loopback, in a folder of its own.

Run as a program, it runs its arguments as a command with such a cluster around it.
"""

import contextlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

NODES = ("n1", "n2", "n3")

# OverMemoryKill enforces a job's memory without control groups, which a test must not touch.
SETTINGS = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
SlurmdUser=root
AuthInfo=socket={folder}/munge.socket
PluginDir={plugins}
PlugStackConfig=/dev/null
MailProg=/bin/true
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/%n.pid
SlurmdLogFile={folder}/%n-steps.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherParams=OverMemoryKill
JobAcctGatherFrequency=task=1
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=3000
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
ReturnToService=2
MpiDefault=none
GresTypes=gpu
NodeName=n1 NodeAddr=127.0.0.1 Port=6821 CPUs=2 RealMemory=8000
NodeName=n2 NodeAddr=127.0.0.1 Port=6822 CPUs=2 RealMemory=8000 Gres=gpu:1
NodeName=n3 NodeAddr=127.0.0.1 Port=6823 CPUs=2 RealMemory=8000 Gres=gpu:1
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def isolate() -> None:
    """Starts this program again with ports, processes and mounts of its own, which end with it."""
    if os.getpid() == 2:
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        # Without a second address, getaddrinfo takes the machine to have no IPv4.
        subprocess.run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"], check=True)
        subprocess.run(["hostname", "localhost"], check=True)
        return
    unshare = ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child"]
    if subprocess.run([*unshare, "true"], check=False).returncode != 0:
        print("Skipped: Slurm's daemons need root, and namespaces of their own.")
        sys.exit(77)
    # The shell is the first process there, and reaps the steps that have ended.
    os.execvp(
        "unshare", [*unshare, "sh", "-c", '"$@"; exit', "sh", sys.executable, "-B", *sys.argv]
    )


def wait_until(holds: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.2)


class Cluster:
    """Each node has its own `scratch`, as real ones have their own /tmp."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder / "scratch"
        self.root = Path(os.environ["OPWRIGHT_DEV_CACHE"], "slurm", "usr")
        libraries = next(self.root.glob("lib/*/slurm-wlm"))
        self.variables = {
            **os.environ,
            "PATH": f"{self.root}/bin:{os.environ['PATH']}",
            "LD_LIBRARY_PATH": f"{libraries}:{libraries.parent}",
            "SLURM_CONF": str(folder / "slurm.conf"),
        }
        self.daemons: dict[str, subprocess.Popen[bytes]] = {}
        for name in ("state", "scratch", *NODES):
            (folder / name).mkdir()
        (folder / "slurm.conf").write_text(SETTINGS.format(folder=folder, plugins=libraries))
        (folder / "gres.conf").write_text("NodeName=n[2-3] Name=gpu File=/dev/full\n")
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)

    def start(self) -> None:
        files = [f"--{name}-file={self.folder}/munge.{name}" for name in ("key", "pid", "seed")]
        socket = self.folder / "munge.socket"
        munged = f"{self.root}/sbin/munged"
        self.run_daemon("munged", [munged, "--foreground", "--force", f"--socket={socket}", *files])
        wait_until(socket.exists, "munged has not started.")
        self.run_daemon("slurmctld", [f"{self.root}/sbin/slurmctld", "-D"])
        for node in NODES:
            self.start_node(node)
        self.wait_until_idle()

    def start_node(self, node: str) -> None:
        sbin = self.root / "sbin"
        script = f'mount -t tmpfs none {shlex.quote(str(self.scratch))} && exec "$@"'
        slurmd = [f"{sbin}/slurmd", "-D", "-N", node, "-d", f"{sbin}/slurmstepd"]
        self.run_daemon(node, ["unshare", "--mount", "sh", "-c", script, "sh", *slurmd])

    def run_daemon(self, name: str, words: list[str]) -> None:
        with (self.folder / f"{name}.log").open("ab") as log:
            self.daemons[name] = subprocess.Popen(
                words, env=self.variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def ask(self, *words: str) -> str:
        run = subprocess.run(words, env=self.variables, capture_output=True, text=True, check=False)
        return run.stdout.strip()

    def wait_until_idle(self) -> None:
        wait_until(lambda: self.ask("sinfo", "-ho", "%T") == "idle", "The nodes are not idle.")

    @contextlib.contextmanager
    def replacing(self, node: str, path: Path, other: Path) -> Iterator[None]:
        """Meanwhile that node sees `other` at `path`."""
        inside = ["nsenter", "--mount", f"--target={self.daemons[node].pid}"]
        subprocess.run([*inside, "mount", "--bind", other, path], check=True)
        try:
            yield
        finally:
            subprocess.run([*inside, "umount", "--lazy", path], check=True)


@contextlib.contextmanager
def running_cluster() -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder:
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            yield cluster
        except TimeoutError:
            for log in Path(folder).glob("*.log"):
                print(log.name, log.read_text()[-800:], sep="\n", file=sys.stderr)
            raise
        finally:
            for daemon in cluster.daemons.values():
                daemon.kill()
                daemon.wait()


if __name__ == "__main__":
    isolate()
    with running_cluster() as running:
        sys.exit(subprocess.run(sys.argv[1:], env=running.variables, check=False).returncode)
