import os
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "deploy/entrypoint.sh"


def test_the_image_spaces_restarts_and_delays_nothing_else(tmp_path):
    for name in ("aester", "sleep"):
        Path(name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        Path(name).chmod(0o700)

    def start(command):
        environment = {"PATH": f"{tmp_path}:{os.defpath}", "TMPDIR": str(tmp_path)}
        return subprocess.check_output(["sh", SCRIPT, command], env=environment, text=True)

    assert start("run") == "aester run\n"
    assert start("doctor") == "aester doctor\n"
    _, slept, started = start("run").splitlines()
    assert (slept.split()[0], started) == ("sleep", "aester run")
    os.utime("aester-started", (0, 0))
    assert start("run") == "aester run\n"
