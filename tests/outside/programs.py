"""Runs Billow, and the other programs that read its files."""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BILLOW = Path(os.environ.get("BILLOW", ROOT / "build" / "billow")).resolve()


def new_folder():
    folder = tempfile.mkdtemp(prefix="billow outside ")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def run_with_own_python(name, *words, **variables):
    """A program that uses the system's Python takes the first one on the PATH for its own."""
    program = shutil.which(name)
    assert program, f"{name} is not installed; run .ci/run outside"
    path = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"
    return run(program, *words, env=os.environ | variables | {"PATH": path})


def blender(script, *words):
    """Runs a script in a Blender that has none of the user's settings."""
    options = ["--background", "--factory-startup", "--threads", "1", "--python-exit-code", "1"]
    program, home = os.environ.get("BLENDER", "blender"), str(new_folder())
    return run_with_own_python(
        program, *options, "--python", script, "--", *words, BLENDER_USER_RESOURCES=home
    )


def ask(reader, **question):
    """The answer of a script in readers/, which is given a JSON file to read and to replace."""
    script, path = HERE / "readers" / reader, new_folder() / "question.json"
    path.write_text(json.dumps(question, default=str))
    if script.suffix == ".mjs":
        run("node", script, path)
    elif reader.startswith("paraview"):
        run_with_own_python("pvpython", script, path)
    else:
        blender(script, path)
    return json.loads(path.read_text(encoding="utf-8"))
