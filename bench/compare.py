#!/usr/bin/env python3
"""Usage: compare.py BUILD [ARG...]

Runs 'diorama bench ARG...', then Ogre-Next on each trial that it can draw, and prints the ratios.
The pictures that were compared stay in BUILD/peers/pictures.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The workloads that the peer draws, and the pixels of detail error to try until a picture passes.
# A cube has no simpler level.
DETAIL_ERRORS: dict[str, tuple[float, ...]] = {
    "cloud": (1, 0.5, 0.25, 0.125),
    "plain": (1, 0.5, 0.25, 0.125),
    "swarm": (),
}
# Between the two renderers, whose shading and tone mapping differ by about 3% in a covered pixel.
MOST_MEAN_ERROR, MOST_COVERAGE_ERROR = 0.05, 0.05
PICTURES = "peers/pictures"
ROW = "{:<14} {:>8}  {:<24} {:>6} {:>10} {:>8} {:>7} {:>7}  {}"


class Failure(Exception):
    pass


def is_software(device: str) -> bool:
    return "llvmpipe" in device or "SwiftShader" in device


def size_of(trial: Json) -> str:
    return f"{trial['width']}x{trial['height']}"


def run_diorama(build: Path, arguments: list[str]) -> tuple[list[Json], int]:
    """Gives its trials, and its exit status: a failed picture check still has figures."""
    done = subprocess.run(
        [build / "diorama", "bench", *arguments, "--look", "bare", "--json"],
        stdout=subprocess.PIPE,
        text=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()], done.returncode


def save_reference(build: Path, trial: Json, monkey: str | None, path: Path) -> None:
    done = subprocess.run(
        [
            build / "diorama",
            "bench",
            trial["workload"],
            "--count",
            str(trial["count"]),
            "--size",
            size_of(trial),
            "--frames",
            "1",
            "--no-check",
            "--no-lod",
            "-o",
            path,
            *(["--monkey", monkey] if monkey else []),
        ],
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        raise Failure(f"Diorama could not draw {path}: {done.stderr.strip()}")


def run_ogre(
    build: Path, trial: Json, monkey: str | None, pixels: float, reference: Path, output: Path
) -> Json:
    done = subprocess.run(
        [
            build / "bench/ogre_peer",
            trial["workload"],
            str(trial["count"]),
            size_of(trial),
            str(trial["warm_up_frames"]),
            str(trial["frames"]),
            "cpu" if is_software(trial["device"]) else "gpu",
            str(pixels),
            reference,
            output,
            *([monkey] if monkey else []),
        ],
        stdout=subprocess.PIPE,
        text=True,
    )
    if done.returncode != 0:
        raise Failure(f"Ogre-Next could not draw {output} (status {done.returncode})")
    result: Json = json.loads(done.stdout)
    return result


def shows_the_same(check: Json) -> bool:
    return bool(
        check["covered"] > 0
        and check["mean_error"] < MOST_MEAN_ERROR
        and check["coverage_error"] <= MOST_COVERAGE_ERROR
    )


def summarise(trial: Json, pixels: float, report: Json, same_scene: bool) -> Json:
    """One run of the peer. It has a ratio only if both pictures count and the devices are alike."""
    medians = {
        key: statistics.median(frame[key] for frame in report["frames"])
        for key in ("ms", "cpu_ms", "triangles")
    }
    passed = same_scene and (pixels == 0 or report["check"]["passed"])
    comparable = (
        passed
        and ("check" not in trial or trial["check"]["passed"])
        and is_software(report["device"]) == is_software(trial["device"])
    )
    return {
        "name": f"Ogre-Next, {pixels} px" if pixels else "Ogre-Next, full detail",
        "device": report["device"],
        "frames": len(report["frames"]),
        "median_ms": medians["ms"],
        "all_threads_cpu_ms": medians["cpu_ms"],
        "triangles": medians["triangles"],
        "ratio": medians["ms"] / trial["median_ms"] if comparable else None,
        "check": {**report["check"], "passed": passed},
    }


def run_peers(build: Path, trial: Json, monkey: str | None) -> list[Json]:
    """At full detail the peer's picture is checked against Diorama's. With a LOD chain it is
    checked against its own at full detail, by the limits that Diorama must meet."""
    if trial["workload"] not in DETAIL_ERRORS or trial["views"] > 1 or trial["samples"] > 1:
        return []
    (build / PICTURES).mkdir(parents=True, exist_ok=True)
    ours, full, simpler = (
        build / PICTURES / f"{trial['workload']}-{trial['count']}-{name}.png"
        for name in ("diorama", "ogre", "ogre-chain")
    )
    save_reference(build, trial, monkey, ours)
    report = run_ogre(build, trial, monkey, 0, ours, full)
    same_scene = shows_the_same(report["check"])
    results = [summarise(trial, 0, report, same_scene)]
    for pixels in DETAIL_ERRORS[trial["workload"]]:
        report = run_ogre(build, trial, monkey, pixels, full, simpler)
        results[1:] = [summarise(trial, pixels, report, same_scene)]
        if report["check"]["passed"]:
            break
    return results


def format_row(trial: Json, name: str, result: Json) -> str:
    check = result.get("check")
    verdict = (
        ["-", "-", "skipped"]
        if not check
        else [
            f"{check['mean_error']:.2%}",
            f"{check['coverage_error']:.2%}",
            "passed" if check["passed"] else "FAILED",
        ]
    )
    return ROW.format(
        trial["workload"],
        trial["count"],
        name,
        result["frames"],
        f"{result['median_ms']:.3f}",
        f"{result['ratio']:.2f}x" if result.get("ratio") else "-",
        *verdict,
    )


def format_table(trials: list[Json]) -> str:
    lines = [f"Diorama: {trials[0]['device']}"]
    lines += sorted({f"Ogre-Next: {peer['device']}" for trial in trials for peer in trial["peers"]})
    lines += [
        "A ratio is the peer's time over Diorama's.",
        "",
        ROW.format(
            "workload",
            "count",
            "renderer",
            "frames",
            "median ms",
            "ratio",
            "error",
            "area",
            "check",
        ),
    ]
    for trial in trials:
        lines.append(format_row(trial, "Diorama", trial))
        lines += [format_row(trial, peer["name"], peer) for peer in trial["peers"]]
    return "\n".join(lines)


def compare(build: Path, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        usage="./dev bench --peers [ARG...]",
        allow_abbrev=False,
        epilog="The arguments are those of 'diorama bench'.",
    )
    parser.add_argument("--monkey", metavar="FILE")
    parser.add_argument("--json", action="store_true")
    given, _ = parser.parse_known_args(arguments)
    trials, status = run_diorama(build, arguments)
    if not trials:
        return status
    for trial in trials:
        trial["peers"] = run_peers(build, trial, given.monkey)
    print("\n".join(map(json.dumps, trials)) if given.json else format_table(trials))
    if any(peer["ratio"] is None for trial in trials for peer in trial["peers"]):
        raise Failure(
            "a time has no ratio, as a picture check failed or only one renderer was on "
            f"a GPU; the pictures are in {build / PICTURES}"
        )
    return status


if __name__ == "__main__":
    try:
        sys.exit(compare(Path(sys.argv[1]).absolute(), sys.argv[2:]) if sys.argv[1:] else __doc__)
    except (Failure, OSError) as failure:
        sys.exit(f"compare.py: {failure}")
