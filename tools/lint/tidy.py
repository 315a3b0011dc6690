"""Runs clang-tidy on the given sources, but not on one that has passed before exactly as it is now.

A pass is kept as an empty file in $XDG_CACHE_HOME/wildkeep/tidy. Its name is a hash of the source, every file that it
includes, its compiler flags, .clang-tidy and clang-tidy's version. The checkout's own path is left out of that, so
every clone shares the cache.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The compile commands are GCC's, and Clang lacks a few of its warnings.
EXTRA_FLAG = "-Wno-unknown-warning-option"
TIDY = ["clang-tidy-19", "--quiet", f"--extra-arg={EXTRA_FLAG}"]
SCAN = ["clang-scan-deps-19", "-format=experimental-full"]
KEPT_SECONDS = 60 * 24 * 3600


def output_of(command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace", check=False).stdout


def scan_includes(entries, jobs):
    """Maps each source to every file that Clang reads for it. One that cannot be scanned is left out."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump([{**entry, "command": f"{entry['command']} {EXTRA_FLAG}"} for entry in entries], database)
        database.flush()
        scan = output_of([*SCAN, "-compilation-database", database.name, "-j", str(jobs)])
    units = json.loads(scan)["translation-units"] if scan.strip() else []
    return {command["input-file"]: command["file-deps"] for unit in units for command in unit["commands"]}


@functools.cache
def content_hash(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def cache_key(entry, includes, root, version):
    configs = [str(folder / ".clang-tidy") for folder in Path(entry["file"]).parents if folder.is_relative_to(root)]
    files = includes + [config for config in configs if os.path.exists(config)]
    flags = " ".join(shlex.split(entry["command"]))  # A path with a space in it is quoted.
    lines = [version, *TIDY, flags, *(f"{path} {content_hash(path)}" for path in files)]
    portable = sorted({line.replace(str(root), "<root>") for line in lines})
    return hashlib.sha256("\n".join(portable).encode()).hexdigest()


def open_cache():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "wildkeep/tidy"
    cache.mkdir(parents=True, exist_ok=True)
    for stamp in cache.iterdir():
        if time.time() - stamp.stat().st_mtime > KEPT_SECONDS:
            stamp.unlink(missing_ok=True)
    return cache


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[2], help="the checkout")
    parser.add_argument("--build", type=Path, required=True, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("files", nargs="+", type=Path, help="headers are checked with the sources that include them")
    options = parser.parse_args()

    database = json.loads((options.build / "compile_commands.json").read_text(encoding="utf-8"))
    compiled = {Path(entry["file"]).resolve(): entry for entry in database}
    includes = scan_includes(database, options.jobs)
    wanted = {file.resolve() for file in options.files if file.suffix == ".cpp"}
    # In a unity build a source is checked through the generated file that includes it.
    covered = {
        unit: wanted & {unit, *(Path(path).resolve() for path in includes.get(entry["file"], []) if path.endswith(".cpp"))}
        for unit, entry in compiled.items()
    }
    if strays := sorted(map(str, wanted.difference(*covered.values()))):
        sys.exit(f"no target compiles {', '.join(strays)}")
    sources = sorted(unit for unit, files in covered.items() if files)

    cache = open_cache()
    version = output_of([TIDY[0], "--version"]).partition("Host CPU")[0]

    def check(source):
        entry = compiled[source]
        read = includes.get(entry["file"])
        stamp = cache / cache_key(entry, read, options.root, version) if read else None
        if stamp and stamp.exists():
            stamp.touch()
            return "unchanged"
        started = time.monotonic()
        command = [*TIDY, "-p", options.build.resolve(), entry["file"]]
        # clang-tidy takes its header filter from the .clang-tidy of the current folder, not of the source's.
        run = subprocess.run(command, cwd=options.root, capture_output=True, text=True, errors="replace", check=False)
        report = f"{run.stdout}{run.stderr}" if run.returncode else ""
        print(f"{os.path.relpath(source, options.root)} ({time.monotonic() - started:.0f} s)\n{report}", end="")
        sys.stdout.flush()
        if run.returncode:
            return "failed"
        if stamp:
            stamp.touch()
        return "clean"

    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(check, sources))
    print("clang-tidy: " + ", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("clean", "unchanged", "failed")))
    return 1 if "failed" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
