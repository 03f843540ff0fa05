#!/usr/bin/env python3
"""Run a throwaway Elasticsearch or OpenSearch on loopback, for machines without Docker.

The first run fetches the server into your cache folder: Elasticsearch with Maven and your own
Maven settings, OpenSearch from conda-forge with micromamba. Where Maven or a new enough Java is
lacking, micromamba fetches that too. ES_JAVA_HOME names the Java to use.
"""

import argparse
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

# Not every release is published in a form that can be fetched, so each is tried in turn.
VERSIONS = {
    "elasticsearch": ("8.19.21", "8.19.9", "9.1.3"),
    "opensearch": ("3.5.0",),
}
# Elastic's small distribution for plugin authors: the real server, with few of its modules.
ARTIFACT = "org.elasticsearch.distribution.integ-test-zip:elasticsearch:{}:zip"
NOBODY = 65534


class Unavailable(OSError):
    """The server, or a program that it needs, cannot be fetched."""


@dataclass(frozen=True)
class Distribution:
    engine: str
    version: str
    home: Path
    java: Path


def fetch(engine: str = "elasticsearch", version: str = "") -> Distribution:
    """`version` is a whole version, or the start of one in VERSIONS, such as 9."""
    tried = []
    for each in [v for v in VERSIONS[engine] if f"{v}.".startswith(version)] or [version]:
        try:
            return _elasticsearch(each) if engine == "elasticsearch" else _opensearch(each)
        except subprocess.CalledProcessError as error:
            cause = re.search(r"\[ERROR\] (.*)", error.output)
            tried.append(f"  {each}: {cause[1] if cause else error.output.strip()[-400:]}")
    raise Unavailable("\n".join([f"Cannot fetch {engine}. The versions tried:", *tried]))


def _elasticsearch(version: str) -> Distribution:
    home = _cache() / f"elasticsearch-{version}"
    java = _java(17 if version.startswith("8.") else 21)
    if not home.exists():
        maven = shutil.which("mvn") or _from_conda_forge("maven", "3") / "bin" / "mvn"
        print(f"Fetching Elasticsearch {version}.", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=_cache()) as folder:
            copy = [f"-Dartifact={ARTIFACT.format(version)}", f"-DoutputDirectory={folder}"]
            _run(maven, "--batch-mode", "--quiet", "dependency:copy", *copy, JAVA_HOME=str(java))
            with ZipFile(Path(folder, f"{home.name}.zip")) as archive:
                archive.extractall(folder)
            for program in Path(folder, home.name, "bin").iterdir():
                program.chmod(0o755)
            with suppress(OSError):  # another process was first
                Path(folder, home.name).rename(home)
    return Distribution("elasticsearch", version, home, java)


def _opensearch(version: str) -> Distribution:
    prefix = os.environ.get("XLINK_OPENSEARCH_PREFIX") or _from_conda_forge("opensearch", version)
    root = Path(prefix).expanduser().absolute()
    return Distribution("opensearch", version, root / "libexec/opensearch", root / "lib/jvm")


def _java(least: int) -> Path:
    homes = [Path(home) for name in ("ES_JAVA_HOME", "JAVA_HOME") if (home := os.getenv(name))]
    if on_path := shutil.which("java"):
        homes.append(Path(on_path).resolve().parents[1])
    for home in (*homes, *sorted(Path("/usr/lib/jvm").glob("*"))):
        with suppress(OSError):
            found = re.search(r'JAVA_VERSION="(\d+)', (home / "release").read_text())
            if found and int(found[1]) >= least:
                return home
    return _from_conda_forge("openjdk", "21") / "lib" / "jvm"


def _from_conda_forge(package: str, version: str) -> Path:
    prefix = _cache() / f"{package}-{version}"
    if not any(prefix.glob(f"conda-meta/{package}-{version}*.json")):
        if not shutil.which("micromamba"):
            raise Unavailable(
                f"This needs {package} {version}. Install it, or install micromamba "
                "(https://mamba.readthedocs.io), which can fetch it. Or use docker/compose.yaml."
            )
        print(f"Fetching {package} {version}.", file=sys.stderr)
        create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix", prefix]
        _run("micromamba", *create, f"{package}={version}")
    return prefix


def _cache() -> Path:
    # Root's own cache is closed to the user that the server then runs as.
    cache = "/var/cache" if os.geteuid() == 0 else os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    (folder := Path(cache, "xlink").expanduser()).mkdir(parents=True, exist_ok=True)
    return folder


def _run(*command: str | Path, **environment: str) -> None:
    subprocess.check_output(
        command, env=os.environ | environment, stderr=subprocess.STDOUT, text=True
    )


class Node:
    """One server process, with a folder of its own. `settings` add to its configuration."""

    def __init__(
        self, server: Distribution, folder: Path, settings: dict[str, Any], java_options: str
    ) -> None:
        self.server, self.folder = server, folder
        self.config, self.log = folder / "config", folder / "output.log"
        self._java_options = java_options
        self._process: subprocess.Popen[bytes] | None = None
        self.settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": free_port(),
            "transport.port": free_port(),
            "path.data": str(folder / "data"),
            "cluster.routing.allocation.disk.threshold_enabled": False,
        }
        if server.engine == "elasticsearch":
            self.settings["xpack.security.enabled"] = False
        self.settings |= settings
        scheme = "https" if settings.get("xpack.security.http.ssl.enabled") else "http"
        self.url = f"{scheme}://127.0.0.1:{self.settings['http.port']}"
        for name in ("logs", "tmp", "plugins", self.settings["path.data"]):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name in ("bin", "lib", "modules", "agent"):
            if (server.home / name).exists():
                (folder / name).symlink_to(server.home / name)
        shutil.copytree(server.home / "config", self.config)
        (self.config / f"{server.engine}.yml").write_text(json.dumps(self.settings))

    def start(self) -> None:
        user = NOBODY if os.geteuid() == 0 else None  # the servers refuse to run as root
        if user:
            for path in (self.folder, self.settings["path.data"], *self.folder.rglob("*")):
                os.chown(path, user, user, follow_symlinks=False)
        prefix = "ES" if self.server.engine == "elasticsearch" else "OPENSEARCH"
        environment = {
            f"{prefix}_HOME": str(self.folder),
            f"{prefix}_PATH_CONF": str(self.config),
            f"{prefix}_TMPDIR": str(self.folder / "tmp"),
            f"{prefix}_JAVA_HOME": str(self.server.java),
            f"{prefix}_JAVA_OPTS": self._java_options,
        }
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                [self.folder / "bin" / self.server.engine, "--pidfile", self.folder / "pid"],
                cwd=self.folder,
                env=os.environ | environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                user=user,
                group=user,
                extra_groups=[] if user else None,
            )

    def wait(self) -> None:
        deadline = time.monotonic() + 600
        while self._process and self._process.poll() is None and time.monotonic() < deadline:
            if re.search(r"\] started\b", self.log.read_text()):
                return
            time.sleep(0.2)
        raise OSError(f"{self.server.engine} did not start:\n{self.log.read_text()[-3000:]}")

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()

    def kill(self) -> None:
        # The process that was started may be only a launcher.
        os.kill(int((self.folder / "pid").read_text()), signal.SIGKILL)
        self.stop()


def free_port(port: int = 0) -> int:
    with socket.create_server(("127.0.0.1", port)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def node(server: Distribution, settings: dict[str, Any], java_options: str) -> Iterator[Node]:
    """A node that is yet to be started. It is stopped and removed at the end."""
    with tempfile.TemporaryDirectory(prefix=f"xlink-{server.engine}-") as folder:
        made = Node(server, Path(folder), settings, java_options)
        try:
            yield made
        finally:
            made.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=VERSIONS, default="elasticsearch")
    parser.add_argument("--version", default="", help="such as 9, or 8.19.9")
    parser.add_argument("--port", type=int, default=9200)
    parser.add_argument("--data", type=Path, help="keep the indices in this folder")
    parser.add_argument("--heap", default="1g", help="the server's memory (default 1g)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        settings: dict[str, Any] = {"http.port": free_port(options.port)}
        if options.data:
            settings["path.data"] = str(options.data.absolute())
        server = fetch(options.engine, options.version)
        with node(server, settings, f"-Xms{options.heap} -Xmx{options.heap}") as running:
            running.start()
            running.wait()
            print(f"{server.engine} {server.version} is ready; Ctrl-C stops it. Use it with:")
            print(f"export XLINK_STORE={running.url}", flush=True)
            signal.pause()
    except KeyboardInterrupt:
        pass
    except OSError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
