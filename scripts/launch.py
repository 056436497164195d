"""Sets up `.venv` when it is missing or out of date, then runs the bot or its tests in it.

`scripts/run`, `scripts/test` and their Windows twins all come here. It needs only Python itself.
"""

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"

EXTRAS = ("", "demo", "test", "dev")  # each includes those before it


def uses_postgres() -> bool:
    file = ROOT / ".env"
    settings = file.read_bytes().replace(b"\0", b"") if file.is_file() else b""  # even as UTF-16
    named = re.search(rb"(?im)^[^#\n]*DATABASE_URL\W+postgres", settings)
    return bool(named) or os.environ.get("DATABASE_URL", "").startswith("postgres")


def prepare(extra: str) -> None:
    driver = "postgres" if uses_postgres() else ""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # An environment doesn't survive the move of its folder, so that is part of the recipe.
    digest = hashlib.sha256(recipe + os.fsencode(ROOT) + driver.encode()).hexdigest()
    stamp = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if stamp in (f"{digest} {enough}" for enough in EXTRAS[EXTRAS.index(extra) :]):
        return
    print("Installing what Campaign Umpire needs. This takes a minute or two.", file=sys.stderr)
    if not stamp.startswith(digest):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, OSError):
            sys.exit(f"Could not make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    extras = ",".join(filter(None, (extra, driver)))
    project = ["-c", "constraints.txt", "-e", f".[{extras}]" if extras else "."]
    result = subprocess.run([*pip, *project], cwd=ROOT, capture_output=True, check=False)
    if result.returncode:
        sys.stderr.write(result.stderr.decode(errors="replace")[-1500:])
        sys.exit("\nThe installation failed. Check the network, and try again.")
    STAMP.write_text(f"{digest} {extra}")


def launch(*arguments: str) -> None:
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    child = subprocess.Popen([str(PYTHON), *arguments])
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # the child had it too, and is closing


def main(task: str, *arguments: str) -> None:
    command = arguments[0] if arguments else "run"
    if task == "prepare":
        prepare(command)
    elif task == "test":
        prepare("test")
        os.chdir(ROOT)
        launch("-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments)
    elif task == "benchmark":
        prepare("test")
        launch("-m", "benchmarks", *arguments)
    else:
        prepare("demo" if command in ("demo", "play") else "")
        if command in ("run", "backup", "restore"):
            # .env and the database are in the project's folder.
            files = (str(Path(a).resolve()) if Path(a).is_file() else a for a in arguments[1:])
            arguments = (command, *files)
            os.chdir(ROOT)
        launch("-P", "-m", "bot", *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
