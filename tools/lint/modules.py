"""Checks the rules on what may include what.

- A module includes only its own headers and the public ones of the modules that it USES in CMakeLists.txt, directly
  or through others.
- The folders of `sim` form layers: none includes another that includes it, directly or through others.
- Headers that are slow to compile stay out of include/.
- `world` and `sim`, and the public headers of what they use, see no clock, system randomness, thread, file or socket.
"""

import graphlib
import re
import sys
from pathlib import Path

HEAVY_HEADER = re.compile(
    r"(boost/(asio|beast)|yaml-cpp|toml\+\+|nlohmann|valijson|CLI/|rapidcheck|catch2|spdlog|sqlite3|sodium).*"
)
OUTSIDE_HEADER = re.compile(
    r"random|ctime|thread|future|filesystem|fstream|iostream|cstdio|(time|stdio|unistd|fcntl|poll|netdb)\.h"
    r"|(sys|netinet|arpa|boost/random)/.*"
)
OUTSIDE_NAME = re.compile(
    r"\b(steady_clock|system_clock|high_resolution_clock|random_device|getenv)\b|(?<![\w.>])s?rand\("
)
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
DETERMINISTIC = ("world", "sim")


def read_uses(cmake_text):
    """Maps each module to all that it may include, itself among them."""
    direct = {}
    for name, arguments in re.findall(r"^wildkeep_module\((\w+)([^)]*)\)", cmake_text, re.MULTILINE):
        uses = re.search(r"\bUSES\b([\sa-z0-9_]*)", arguments)
        direct[name] = uses.group(1).split() if uses else []

    def reach(name, path):
        if name in path:
            raise SystemExit(f"CMakeLists.txt: modules use each other in a loop: {' > '.join(path + [name])}")
        return {name}.union(*(reach(used, path + [name]) for used in direct.get(name, [])))

    return {name: reach(name, []) for name in direct}


def include_problem(header, module, public, uses):
    parts = header.split("/")
    if ".." in parts:
        return "name a header from include/ or src/, not by a relative path"
    if parts[0] == "wildkeep" and parts[1] not in uses[module]:
        return f"{module} does not use {parts[1]}"
    if len(parts) > 1 and parts[0] in uses and (public or parts[0] != module):
        return f"that header is private to src/{parts[0]}/"
    if public and HEAVY_HEADER.fullmatch(header):
        return "that header is slow to compile; include it from a .cpp file"
    return None


def file_problems(text, module, public, uses):
    deterministic = module in DETERMINISTIC or (public and any(module in uses.get(m, ()) for m in DETERMINISTIC))
    for number, line in enumerate(text.splitlines(), start=1):
        if include := INCLUDE.match(line):
            header = include.group(1)
            if problem := include_problem(header, module, public, uses):
                yield number, f"{header}: {problem}"
            elif deterministic and (OUTSIDE_HEADER.fullmatch(header) or HEAVY_HEADER.fullmatch(header)):
                yield number, f"{header}: the simulation must depend on its inputs alone"
        elif deterministic and (name := OUTSIDE_NAME.search(line.split("//")[0])):
            yield number, f"{name.group(0)}: the simulation must depend on its inputs alone"


def layer_problems(root):
    """Reports one loop among the folders of src/sim, with an include for each of its steps."""
    includes = {}
    for file in sorted(root.glob("src/sim/*/*.[ch]pp")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            if (used := re.match(r'#include "sim/(\w+)/', line)) and used.group(1) != file.parent.name:
                includes.setdefault(file.parent.name, {})[used.group(1)] = f"{file.relative_to(root)}:{number}"
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        loop = error.args[1][::-1]
        for folder, used in zip(loop, loop[1:]):
            yield f"{includes[folder][used]}: the folders of sim include each other in a loop: {' > '.join(loop)}"


def find_problems(root):
    yield from layer_problems(root)
    uses = read_uses((root / "CMakeLists.txt").read_text(encoding="utf-8"))
    for base, public in ((root / "include/wildkeep", True), (root / "src", False)):
        for file in sorted(base.glob("*/**/*.[ch]pp")):
            module = file.relative_to(base).parts[0]
            if module not in uses:
                yield f"{file.relative_to(root)}:1: {module} is not a module in CMakeLists.txt"
                continue
            for number, problem in file_problems(file.read_text(encoding="utf-8"), module, public, uses):
                yield f"{file.relative_to(root)}:{number}: {problem}"


if __name__ == "__main__":
    problems = list(find_problems(Path(__file__).resolve().parents[2]))
    for found in problems:
        print(found)
    sys.exit(1 if problems else 0)
