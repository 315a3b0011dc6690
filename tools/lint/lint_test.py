"""A linter that passes everything looks like a clean tree, so these show that each can fail."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import modules

CMAKE = """
wildkeep_module(core  PUBLIC_LIBS fmt::fmt)
wildkeep_module(world USES core)
wildkeep_module(sim   USES world)
wildkeep_module(net   USES core LIBS sim)
"""


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


class Linters(unittest.TestCase):
    def scratch(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def test_each_module_rule_tells_right_from_wrong(self):
        for file, line, problems in [
            ("src/sim/deep/a.cpp", '#include "wildkeep/core/a.hpp"', 0),
            ("src/net/a.cpp", '#include "wildkeep/sim/a.hpp"', 1),
            ("src/sim/a.cpp", '#include "sim/a.hpp"', 0),
            ("src/sim/a.cpp", '#include "world/a.hpp"', 1),
            ("src/net/a.cpp", '#include "../sim/a.hpp"', 1),
            ("include/wildkeep/net/a.hpp", '#include "net/a.hpp"', 1),
            ("src/net/a.cpp", "#include <boost/beast/core.hpp>", 0),
            ("include/wildkeep/net/a.hpp", "#include <boost/beast/core.hpp>", 1),
            ("src/sim/a.cpp", "#include <random>", 1),
            ("src/world/a.cpp", "auto now = std::chrono::steady_clock::now();", 1),
            ("include/wildkeep/core/a.hpp", "#include <fstream>", 1),
            ("src/core/a.cpp", "#include <fstream>", 0),
            ("src/stray/a.cpp", "", 1),
        ]:
            with self.subTest(file=file, line=line):
                root = self.scratch()
                write_files(root, {"CMakeLists.txt": CMAKE, file: line})
                self.assertEqual(len(list(modules.find_problems(root))), problems)

    def test_the_folders_of_sim_may_form_layers_but_no_loop(self):
        root = self.scratch()
        layers = {"src/sim/a/a.cpp": '#include "sim/b/b.hpp"', "src/sim/b/b.cpp": '#include "sim/c/c.hpp"'}
        write_files(root, {"CMakeLists.txt": CMAKE, **layers})
        self.assertEqual(list(modules.find_problems(root)), [])
        write_files(root, {"src/sim/c/c.cpp": '#include "sim/a/a.hpp"'})
        self.assertEqual(len(list(modules.find_problems(root))), 3)

    def test_a_tidy_pass_is_reused_in_any_clone_until_something_changes(self):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.scratch())}
        config = "Checks: modernize-use-nullptr\nWarningsAsErrors: '*'\nHeaderFilterRegex: '.*'\n"

        def lint_new_clone(changes, flags="", asked="a.cpp"):
            root = self.scratch()
            source = str(root / "a.cpp")
            database = [{"directory": str(root), "file": source, "command": f"c++ {flags} -c {source}"}]
            files = {"a.cpp": '#include "a.hpp"\n', "a.hpp": "int* p = nullptr;\n", ".clang-tidy": config}
            write_files(root, {**files, "compile_commands.json": json.dumps(database), **changes})
            command = [sys.executable, Path(__file__).with_name("tidy.py"), "--root", root, "--build", root]
            command.append(root / asked)
            run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
            self.assertEqual(run.returncode == 0, "0 failed" in run.stdout, run.stderr)
            return run.stdout

        self.assertIn("1 clean", lint_new_clone({}))
        self.assertIn("1 unchanged", lint_new_clone({}))
        self.assertIn("1 clean", lint_new_clone({}, flags="-DNEW"))
        self.assertIn("1 clean", lint_new_clone({".clang-tidy": config + "# changed\n"}))
        for _ in range(2):
            self.assertIn("1 failed", lint_new_clone({"a.hpp": "int* p = 0;\n"}))
        self.assertIn("1 failed", lint_new_clone({"a.cpp": '#include "absent.hpp"\n'}))
        self.assertIn("1 failed", lint_new_clone({"a.cpp": '#include "b.cpp"\n', "b.cpp": "int* p = 0;\n"}, asked="b.cpp"))
