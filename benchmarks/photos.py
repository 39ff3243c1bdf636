"""Reads simulated photos of played games: `python -m benchmarks.photos [COUNT]`.

Exits 1 on a missed target. The pictures come from the tests' own camera.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.photos.making import photographed

CPU_SECONDS, MEGABYTES, EXACT = 1.0, 300, 0.98
LEAGUE = Path(sys.executable).with_name("league")


def main(count: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{seed}.jpg") for seed in range(count)]
        with ProcessPoolExecutor() as pool:
            written = list(pool.map(photographed, range(count), paths))
        with tempfile.TemporaryFile() as output:
            reader = subprocess.Popen([LEAGUE, "read", "--json", *paths], stdout=output)
            used: resource.struct_rusage = os.wait4(reader.pid, 0)[2]
            output.seek(0)
            answers = [json.loads(line) for line in output]
    exact = sure = silent = 0
    for lines, answer in zip(written, answers, strict=True):
        read = answer.get("sheet", {}).get("lines", [])
        same = [{k: str(v) for k, v in line.items()} for line in read] == [
            {k: str(v) for k, v in line.items()} for line in lines
        ]
        exact += same
        sure += same and not answer["doubts"]
        silent += not same and answer.get("doubts") == []
    seconds, megabytes = (used.ru_utime + used.ru_stime) / count, used.ru_maxrss / 1024
    print(f"{exact} of {count} exact, {sure} of them with no doubt, {silent} wrong with no doubt")
    print(f"{seconds:.2f} CPU seconds a photo, {megabytes:.0f} MB at most")
    return exact < EXACT * count or silent > 0 or seconds > CPU_SECONDS or megabytes > MEGABYTES


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 60))
