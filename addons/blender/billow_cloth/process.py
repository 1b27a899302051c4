"""A run of the billow program."""

import re
import subprocess
from pathlib import Path

OPTIONS = ("--format", "pc2", "--checkpoint-every", "0")
PROGRESS = re.compile(r"(simulating|writing) +\[[# ]*\] +(.*)")


class Process:
    def __init__(self, program: str, scene: Path) -> None:
        self.out = scene.with_name("out")
        self.log = scene.with_suffix(".log")
        with self.log.open("wb") as log:
            self.child = subprocess.Popen(
                [program, "run", scene.name, "--out", self.out.name, *OPTIONS],
                cwd=scene.parent,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )

    def lines(self) -> list[str]:
        return self.log.read_text(encoding="utf-8", errors="replace").splitlines()

    def progress(self) -> str:
        found = [match for line in self.lines() if (match := PROGRESS.fullmatch(line))]
        return " ".join(found[-1].groups()) if found else "simulating"

    def messages(self) -> list[str]:
        return [line for line in self.lines() if not PROGRESS.fullmatch(line)]

    def stop(self) -> None:
        self.child.kill()
        self.child.wait()
