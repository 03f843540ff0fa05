#!/usr/bin/env python3
"""Run a throwaway OpenSearch server on loopback, for machines without Docker.

The first run installs OpenSearch from conda-forge with micromamba, into your cache folder.
XLINK_OPENSEARCH_PREFIX names a conda environment to use instead.
"""

import argparse
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

VERSION = "3.5.0"
NOBODY = 65534


def prefix() -> Path:
    # Root's own cache is closed to the user that the server then runs as.
    cache = "/var/cache" if os.geteuid() == 0 else os.environ.get("XDG_CACHE_HOME", "~/.cache")
    default = Path(cache, "xlink", f"opensearch-{VERSION}")
    return Path(os.environ.get("XLINK_OPENSEARCH_PREFIX") or default).expanduser().absolute()


def installed() -> bool:
    return (prefix() / "bin" / "opensearch").exists()


def available() -> bool:
    return installed() or bool(shutil.which("micromamba"))


@contextmanager
def running(port: int = 0, folder: Path | None = None, heap: str = "1g") -> Iterator[str]:
    """Yield the server's URL. Its data is kept only if `folder` is given."""
    if not installed():
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix())]
        subprocess.run([*create, "--channel", "conda-forge", f"opensearch={VERSION}"], check=True)
    port = _free(port)
    with tempfile.TemporaryDirectory(prefix="xlink-opensearch-") as temporary:
        home = Path(temporary)
        server = _start(home, (folder or home / "data").absolute(), port, heap)
        try:
            url = f"http://127.0.0.1:{port}"
            _wait_for(url, server, home / "output.log")
            yield url
        finally:
            server.terminate()
            server.wait()


def _free(port: int) -> int:
    with socket.create_server(("127.0.0.1", port)) as probe:
        return int(probe.getsockname()[1])


def _start(home: Path, data: Path, port: int, heap: str) -> subprocess.Popen[bytes]:
    source = prefix() / "libexec" / "opensearch"
    for name in ("bin", "lib", "modules", "agent"):
        (home / name).symlink_to(source / name)
    shutil.copytree(source / "config", home / "config")
    for folder in (home / "logs", home / "tmp", home / "plugins", data):
        folder.mkdir(parents=True, exist_ok=True)
    (home / "config" / "opensearch.yml").write_text(
        "discovery.type: single-node\n"
        "network.host: 127.0.0.1\n"
        f"http.port: {port}\n"
        f"path.data: '{data}'\n"
        "cluster.routing.allocation.disk.threshold_enabled: false\n"
    )
    user = NOBODY if os.geteuid() == 0 else None  # OpenSearch refuses to run as root
    if user:
        for path in (home, data, *home.rglob("*")):
            os.chown(path, user, user, follow_symlinks=False)
    environment = os.environ | {
        "OPENSEARCH_HOME": str(home),
        "OPENSEARCH_PATH_CONF": str(home / "config"),
        "OPENSEARCH_TMPDIR": str(home / "tmp"),
        "OPENSEARCH_JAVA_HOME": str(prefix() / "lib" / "jvm"),
        "OPENSEARCH_JAVA_OPTS": f"-Xms{heap} -Xmx{heap}",
    }
    with (home / "output.log").open("wb") as log:
        return subprocess.Popen(
            [home / "bin" / "opensearch"],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            user=user,
            group=user,
            extra_groups=[] if user else None,
        )


def _wait_for(url: str, server: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + 240
    while server.poll() is None and time.monotonic() < deadline:
        health = f"{url}/_cluster/health?wait_for_status=yellow"
        with suppress(OSError), build_opener(ProxyHandler({})).open(health, timeout=40):
            return
        time.sleep(0.5)
    raise OSError(f"OpenSearch did not start:\n{log.read_text()[-3000:]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9200)
    parser.add_argument("--data", type=Path, help="keep the indices in this folder")
    parser.add_argument("--heap", default="1g", help="the server's memory (default 1g)")
    options = parser.parse_args()
    if not available():
        sys.exit("Install micromamba (https://mamba.readthedocs.io), or use docker/compose.yaml.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt), running(options.port, options.data, options.heap) as url:
            print(f"Ready; Ctrl-C stops it. Use it with: export XLINK_STORE={url}", flush=True)
            signal.pause()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
