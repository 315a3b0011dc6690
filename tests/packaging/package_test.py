"""Builds the Debian package, unpacks it in a scratch folder, and uses it from there as an operator would.

Usage: package_test.py BUILD_FOLDER [TEST...]. A test whose tool is not installed is skipped.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
UNPRIVILEGED = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def needs(tool):
    return unittest.skipUnless(shutil.which(tool), f"{tool} is not installed")


def run(*words, status=0, **options):
    """Both streams of a command that must end with that status."""
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300, **options)
    assert done.returncode == status, f"{words} exited with {done.returncode}:\n{done.stdout}"
    return done.stdout


def setUpModule():
    global package, root, unit, program
    scratch = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, scratch)
    scratch.chmod(0o755)
    run(SOURCE / "tools/packaging/build-deb", build, scratch, env=os.environ | {"DPKG_DEB_COMPRESSOR_TYPE": "gzip"})
    [package] = scratch.glob("*.deb")
    root = scratch / "root"
    run("dpkg-deb", "--extract", package, root)
    unit = root / "lib/systemd/system/wildkeep.service"
    program = root / "usr/bin/wildkeep"


def unit_command(key):
    """A command line of the unit, with its paths moved into the scratch folder."""
    [line] = re.findall(rf"^{key}=(.*)", unit.read_text(), re.MULTILINE)
    return [f"{root}{word}" if word.startswith("/") else word for word in shlex.split(line)]


def commands(words=()):
    """Each subcommand with its help, as `--help` itself lists them."""
    text = run(program, *words, "--help")
    inner = re.findall(r"^  (\S+)", text.partition("\nSubcommands:\n")[2].partition("\n\n")[0], re.MULTILINE)
    return [(words, text, inner)] + [found for name in inner for found in commands((*words, name))]


def flags_in(help_text):
    return re.findall(r"--[a-z][a-z-]*", " ".join(re.findall(r"^  (-\S+)", help_text, re.MULTILINE)))


class Service(unittest.TestCase):
    """One daemon, started as systemd would start it."""

    @classmethod
    def setUpClass(cls):
        cls.state = root / "var/lib/wildkeep"
        cls.state.mkdir(parents=True)
        if UNPRIVILEGED:
            os.chown(cls.state, UNPRIVILEGED["user"], UNPRIVILEGED["group"])
        config = root / "etc/wildkeep/wildkeep.toml"
        config.write_text(config.read_text().replace('"/var/', f'"{root}/var/').replace(":7777", ":0"))

        # Some metrics exist only for a webhook. Nothing is emitted, so nothing need answer it.
        receiver = socket.create_server(("127.0.0.1", 0))
        cls.addClassCleanup(receiver.close)
        config.with_name("secret").write_text("a secret that is long enough")
        with config.open("a") as file:
            file.write(f'[[webhook]]\nurl = "http://127.0.0.1:{receiver.getsockname()[1]}/"\nsecret_file = "secret"\n')

        manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        cls.addClassCleanup(manager.close)
        manager.bind(str(root / "notify"))
        manager.settimeout(60)
        (root / "notify").chmod(0o666)
        cls.as_service = {"cwd": cls.state, "env": {"NOTIFY_SOCKET": str(root / "notify")}, **UNPRIVILEGED}
        cls.daemon = subprocess.Popen(unit_command("ExecStart"), stdout=subprocess.PIPE, text=True, **cls.as_service)
        cls.addClassCleanup(cls.stop)
        cls.url = cls.daemon.stdout.readline().split()[-1]
        while manager.recv(4096) != b"READY=1":
            pass

    @classmethod
    def stop(cls):
        cls.daemon.terminate()
        cls.daemon.communicate(timeout=90)
        assert cls.daemon.returncode == 0

    def get(self, path):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + path, timeout=60) as reply:
            return reply.read().decode()

    def wildkeep(self, *words):
        return run(program, *words, "--config", root / "etc/wildkeep/wildkeep.toml", **self.as_service)

    def test_it_serves_the_sample_world_and_the_client(self):
        self.assertTrue(json.loads(self.get("/healthz"))["ok"])
        self.assertIn("item.apple", self.get("/sprites/"))
        self.assertIn("<script", self.get("/"))

    def test_a_reload_waits_and_fails_on_bad_content(self):
        file = self.state / "content/items/new.toml"
        file.write_text("stackible = true")
        self.assertIn("items/new.toml:1", run(*unit_command("ExecReload"), status=1, **self.as_service))
        file.write_text("stackable = true")
        self.assertIn("live", run(*unit_command("ExecReload"), **self.as_service))

    @needs("git")
    def test_a_deploy_keeps_live_edits_and_changes_nothing_when_it_fails(self):
        def shell(script, status=0):
            who = {f"GIT_{role}_{part}": "a" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}
            return run("sh", "-ec", script, status=status, **self.as_service | {"env": who | {"PATH": os.defpath}})

        def deploy(change, status=0, data="data"):
            shell(f"cd team; {change}; git add -A; git commit -qm change; git push -q")
            return shell(f"{root}/usr/share/wildkeep/deploy-content --content content --data {data}", status)

        live = self.state / "content/items"
        shell("""git init -q --bare -b main origin.git; cd content; git init -qb main
                 find scenarios -name '*.yaml' ! -name first_steps.yaml -delete
                 git add -A; git commit -qm live; git remote add origin "$PWD/../origin.git"; git push -qu origin main
                 git clone -q ../origin.git ../team; echo 'name = "Live"' > items/ours.toml""")
        self.assertIn("live", deploy("echo 'stackable = true' > items/theirs.toml"))
        self.assertTrue((live / "theirs.toml").exists())

        self.assertIn("mistakes", deploy("echo 'stackible = true' > items/theirs.toml", status=1))
        self.assertIn("conflicts", deploy("git revert -n HEAD; echo 'name = \"Team\"' > items/ours.toml", status=1))
        self.assertEqual((live / "theirs.toml").read_text(), "stackable = true\n")
        self.assertEqual((live / "ours.toml").read_text(), 'name = "Live"\n')

        deploy("git fetch -q; git merge -q --no-commit -X ours origin/live")
        self.assertEqual((live / "ours.toml").read_text(), 'name = "Team"\n')

        shell("mkdir idle")
        self.assertIn("No daemon", deploy("git pull -q; echo 'name = \"Later\"' > items/ours.toml", data="idle"))
        self.assertEqual((live / "ours.toml").read_text(), 'name = "Later"\n')

    def test_it_backs_up_and_records_by_itself(self):
        deadline = time.monotonic() + 60
        while not all(any(self.state.glob(pattern)) for pattern in ("data/backups/scheduled-*", "data/recording/*")):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        self.wildkeep("backup", "by-hand.db")
        self.wildkeep("audit")

    def test_alerts_dashboard_and_runbook_name_the_metrics_that_there_are(self):
        page = self.get("/metrics")
        samples = set(re.findall(r"^\w+", page, re.MULTILINE))
        families = set(re.findall(r"^# TYPE (\w+)", page, re.MULTILINE))
        names = re.compile(r"\b(?:wildkeep|process)_[a-z_]+")
        for file in ("alerts.yml", "dashboard.json"):
            named = set(names.findall((root / "usr/share/wildkeep/monitoring" / file).read_text()))
            self.assertGreater(len(named), 10)
            self.assertEqual(named - samples, set())
        runbook = (root / "usr/share/doc/wildkeep/operations.md").read_text()
        self.assertEqual(set(names.findall(runbook)), families)
        for alert in re.findall(r"alert: (\w+)", (root / "usr/share/wildkeep/monitoring/alerts.yml").read_text()):
            self.assertIn(f"| `{alert}` |", runbook)

    @needs("promtool")
    def test_promtool_passes_the_metrics(self):
        self.assertEqual(run("promtool", "check", "metrics", input=self.get("/metrics")), "")


class Files(unittest.TestCase):
    def test_the_package_names_its_libraries_and_its_conffile(self):
        self.assertIn("libsqlite3-0", run("dpkg-deb", "--field", package, "Depends"))
        self.assertEqual(run("dpkg-deb", "--info", package, "conffiles"), "/etc/wildkeep/wildkeep.toml\n")
        self.assertNotIn("./var/", run("dpkg-deb", "--contents", package), "dpkg must own nothing of a world")

    def test_init_works_from_the_installation(self):
        run(program, "init", root / "new")
        run(program, "test", root / "new")

    @needs("systemd-analyze")
    def test_the_unit_is_sound_and_hardened(self):
        moved = root / "wildkeep.service"
        moved.write_text(unit.read_text().replace("=/usr/bin/", f"={root}/usr/bin/"))
        self.assertEqual(run("systemd-analyze", "verify", "--man=no", moved), "")
        run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)

    @needs("promtool")
    def test_the_alerts_fire_when_they_should_and_the_dashboards_queries_parse(self):
        run("promtool", "check", "rules", root / "usr/share/wildkeep/monitoring/alerts.yml")
        run("promtool", "test", "rules", SOURCE / "tools/packaging/monitoring/alerts_test.yml")
        panels = json.loads((root / "usr/share/wildkeep/monitoring/dashboard.json").read_text())["panels"]
        queries = [target["expr"].replace("$__rate_interval", "1m") for panel in panels for target in panel["targets"]]
        rules = [{"record": f"query{number}", "expr": query} for number, query in enumerate(queries)]
        (root / "queries.yml").write_text(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
        run("promtool", "check", "rules", root / "queries.yml")

    @needs("man")
    def test_the_manual_page_has_every_command_and_flag(self):
        page = root / "usr/share/man/man1/wildkeep.1.gz"
        text = run("man", "--warnings", "--local-file", page, env=os.environ | {"MANWIDTH": "300", "LC_ALL": "C"})
        self.assertNotIn("warning:", text)
        for words, help_text, inner in commands():
            if not inner:
                section = text.partition(f"\n   wildkeep {' '.join(words)}\n")[2].partition("\n   wildkeep ")[0]
                self.assertTrue(section, words)
                for flag in set(flags_in(help_text)) - {"--help"}:
                    self.assertIn(flag, section)

    def complete(self, *words):
        script = 'source "$1"; shift; COMP_WORDS=(wildkeep "$@"); COMP_CWORD=$#; _wildkeep; echo "${COMPREPLY[@]}"'
        file = root / "usr/share/bash-completion/completions/wildkeep"
        return set(run("bash", "-c", script, "-", file, *words, cwd=root / "usr").split())

    def test_the_shell_completes_every_command_and_flag(self):
        for words, help_text, inner in commands():
            self.assertEqual(self.complete(*words, "--"), set(flags_in(help_text)))
            if inner:
                self.assertEqual(self.complete(*words, ""), set(inner))
        self.assertEqual(self.complete("serve", "--data", "sh"), {"share"})
        self.assertEqual(self.complete("serve", "--log-format", "=", "js"), {"json"})
        self.assertEqual(self.complete("account", "add", "alice", "--role", "a"), {"admin"})


if __name__ == "__main__":
    if not shutil.which("dpkg-shlibdeps"):
        sys.exit(77)
    build = sys.argv.pop(1)
    unittest.main(verbosity=2)
