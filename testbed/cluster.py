"""A real Dask cluster on loopback, whose workers share neither a folder nor a cache."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

from testbed.contest import wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.processes = folder, []

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        process = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return process

    def start_worker(self, threads=1, **environment):
        options = ["--no-nanny", "--nthreads", str(threads)]
        process = self._start("worker", self.address, *options, **environment)
        log = self.folder / str(len(self.processes) - 1) / "log"
        wait_until(lambda: "Registered to" in log.read_text())
        return process

    def _start(self, *words, **environment):
        home = self.folder / str(len(self.processes))
        home.mkdir(parents=True)
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *LOOPBACK],
                cwd=home,
                env=os.environ | {"XDG_CACHE_HOME": str(home), "TMPDIR": str(home)} | environment,
                stdout=log,
                stderr=log,
            )
        self.enter_context(process)
        self.callback(process.kill)
        self.processes.append(process)
        return process
