"""compare.py, with scripts in the place of diorama, the peers' drivers and path_distance."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

GOOD = {"passed": True, "mean_error": 0.01, "coverage_error": 0.02, "covered": 0.3}


def trial(workload, **changes):
    return {
        "workload": workload,
        "count": 1000,
        "look": "bare",
        "device": "A GPU",
        "width": 64,
        "height": 32,
        "warm_up_frames": 2,
        "frames": 4,
        "views": 1,
        "samples": 1,
        "median_ms": 2.0,
        "check": GOOD,
        **changes,
    }


def report(*times, device="A GPU/PCIe", **check):
    return {
        "device": device,
        "check": {**GOOD, **check},
        "frames": [{"ms": ms, "cpu_ms": 2 * ms, "triangles": 12} for ms in times],
    }


def write_program(path, body):
    path.write_text(f"#!{sys.executable} -S\nimport json, sys\n{body}\n")
    path.chmod(0o755)


# It answers for the named workload, or in the bare look for those listed with it. A frame with
# indirect light takes twice as long.
DIORAMA = """
named = [trial for trial in trials if trial["workload"] in sys.argv]
bare = [trial for trial in trials if trial["look"] == "bare" and "bare" in sys.argv]
for trial in named or bare:
    if "--count" in sys.argv:
        trial["count"] = int(sys.argv[sys.argv.index("--count") + 1])
    if trial["look"] == "default" and "--no-indirect-light" not in sys.argv:
        trial["median_ms"] *= 2
    print(json.dumps(trial))
"""
PATH_DISTANCE = """
known = {"diorama-direct": 40, "godot-direct": 41, "diorama-indirect": 5, "godot-indirect": 9}
print([known[name] for word in sys.argv for name in known if word.endswith(name + ".png")])
"""


def compare(trials, reports, *arguments):
    """`reports` has Ogre-Next's answer for each detail error, or Godot's for "direct" and
    "indirect". Any other makes them fail."""
    with tempfile.TemporaryDirectory() as folder:
        build = Path(folder)
        write_program(build / "diorama", f"trials = {trials!r}{DIORAMA}")
        write_program(build / "path_distance", PATH_DISTANCE)
        for peer, key in (
            ("ogre", "float(sys.argv[4])"),
            ("godot", "'direct' if '--no-indirect-light' in sys.argv else 'indirect'"),
        ):
            write_program(build / f"{peer}_peer", f"print(json.dumps({reports!r}[{key}]))")
        return subprocess.run(
            [sys.executable, Path(__file__).with_name("compare.py"), build, *arguments],
            capture_output=True,
            text=True,
        )


class Compare(unittest.TestCase):
    def check_ratios(self, one, reports, expected, status):
        done = compare([one], reports, one["workload"], "--json")
        self.assertEqual([peer["ratio"] for peer in json.loads(done.stdout)["peers"]], expected)
        self.assertEqual(done.returncode, status)

    def test_table_has_every_trial_and_the_ratios_of_medians(self):
        done = compare(
            [trial("cloud"), trial("forest")], {0: report(90, 8, 10, 4), 1: report(1, 7, 1)}
        )
        self.assertEqual(done.returncode, 0)
        self.assertIn("Ogre-Next: A GPU/PCIe", done.stdout)
        self.assertEqual(
            [" ".join(line.split()) for line in done.stdout.splitlines()[-4:]],
            [
                "cloud 1000 Diorama 4 2.000 - 1.00% 2.00% - passed",
                "cloud 1000 Ogre-Next, full detail 4 9.000 4.50x 1.00% 2.00% - passed",
                "cloud 1000 Ogre-Next, 1 px 3 1.000 0.50x 1.00% 2.00% - passed",
                "forest 1000 Diorama 4 2.000 - 1.00% 2.00% - passed",
            ],
        )

    def test_chain_is_made_finer_until_its_picture_passes(self):
        reports = {0: report(20), 1: report(2, passed=False), 0.5: report(6)}
        self.check_ratios(trial("plain"), reports, [10, 3], 0)

    def test_chain_that_never_passes_has_no_ratio(self):
        reports = {pixels: report(8, passed=False) for pixels in (0, 1, 0.5, 0.25, 0.125)}
        self.check_ratios(trial("plain"), reports, [4, None], 1)

    def test_another_scene_has_no_ratio(self):
        for fault in ({"coverage_error": 0.06}, {"mean_error": 0.06}, {"covered": 0}):
            reports = {0: report(8, **fault), 1: report(4)}
            self.check_ratios(trial("cloud"), reports, [None, None], 1)

    def test_failed_picture_of_diorama_has_no_ratio(self):
        failed = trial("swarm", check={**GOOD, "passed": False})
        self.check_ratios(failed, {0: report(8)}, [None], 1)

    def test_gpu_beside_cpu_has_no_ratio(self):
        self.check_ratios(trial("swarm"), {0: report(8, device="llvmpipe (LLVM 15)")}, [None], 1)

    def test_peer_is_left_out_of_trials_that_it_cannot_match(self):
        self.check_ratios(trial("swarm", views=4), {}, [], 0)
        self.check_ratios(trial("swarm", samples=16), {}, [], 0)

    def test_peer_that_fails_is_named(self):
        done = compare([trial("swarm")], {}, "swarm")
        self.assertEqual(done.returncode, 1)
        self.assertIn("Ogre-Next could not draw", done.stderr)

    def test_godot_is_timed_and_judged_with_indirect_light_off_and_on(self):
        reports = {"direct": report(6), "indirect": report(20, mean_error=0.09)}
        done = compare([trial("level", look="default")], reports, "level", "--count", "5")
        self.assertEqual(done.returncode, 0)
        self.assertEqual(
            [" ".join(line.split()) for line in done.stdout.splitlines()[-4:]],
            [
                "level 5 Diorama, direct 4 2.000 - 1.00% 2.00% 40.0 passed",
                "level 5 Godot, direct 1 6.000 3.00x 1.00% 2.00% 41.0 passed",
                "level 5 Diorama, indirect 4 4.000 - 1.00% 2.00% 5.0 passed",
                "level 5 Godot, indirect 1 20.000 5.00x 9.00% 2.00% 9.0 passed",
            ],
        )

    def test_another_scene_in_godot_has_no_ratio_at_any_count(self):
        reports = {"direct": report(6, mean_error=0.06), "indirect": report(20)}
        arguments = "town --count 1 --count 9 --json".split()
        done = compare([trial("town", look="default")], reports, *arguments)
        rows = map(json.loads, done.stdout.splitlines())
        self.assertEqual(
            [(row["count"], row["peers"][0]["ratio"]) for row in rows],
            [(1, None), (1, None), (9, None), (9, None)],
        )
        self.assertEqual(done.returncode, 1)

    def test_only_the_peers_that_will_run_are_needed(self):
        for arguments, expected in {
            "--level town": "ogre godot",
            "--no-check --level cloud town": "godot",
            "--size=8x8 cloud": "ogre",
            "--look default": "godot",
            "level --look bare": "",
        }.items():
            done = compare([], {}, "--list-peers", *arguments.split())
            self.assertEqual(done.stdout.strip(), expected, arguments)


if __name__ == "__main__":
    unittest.main()
