"""The real `league` command, serving from a folder of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# Browsers trust localhost with features that a laptop on a pub's Wi-Fi does not get.
HOST = "club.test"


@dataclass(frozen=True)
class Server:
    port: int
    printed: str
    process: subprocess.Popen

    @property
    def address(self):
        return f"http://{HOST}:{self.port}"

    @property
    def setup_path(self):
        return re.search(r"/setup/\S+", self.printed).group()


@contextmanager
def serving(command, folder, port=0):
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("LEAGUE_")
    }
    with subprocess.Popen(
        [Path(sys.executable).with_name("league"), command, "--port", str(port)],
        env=inherited
        | {
            "LEAGUE_DATA": str(folder),
            "LANGUAGE": "en",
            "LEAGUE_PUBLIC_URL": f"http://{HOST}:{port}",
        },
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                line = process.stdout.readline()
                assert line, f"The server stopped after printing: {printed}"
                printed += line
            yield Server(port, printed, process)
        finally:
            process.terminate()
