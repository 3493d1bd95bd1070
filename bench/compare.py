#!/usr/bin/env python3
"""Usage: compare.py BUILD [ARG...]

Runs 'diorama bench ARG...', then a peer on each trial that it can draw, and prints the ratios:
Ogre-Next in the bare look, and Godot in the default one. The pictures that were compared stay in
BUILD/peers/pictures.
"""

import argparse
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The workloads that Ogre-Next draws, and the pixels of detail error to try until a picture passes.
# A cube has no simpler level.
DETAIL_ERRORS: dict[str, tuple[float, ...]] = {
    "cloud": (1, 0.5, 0.25, 0.125),
    "plain": (1, 0.5, 0.25, 0.125),
    "swarm": (),
}
LIT_WORKLOADS = ("level", "level-moving", "town")
PEER_NAMES = {"ogre": "Ogre-Next", "godot": "Godot"}
# Between two renderers, whose shading differs by about 3% in a covered pixel.
MOST_MEAN_ERROR, MOST_COVERAGE_ERROR = 0.05, 0.05
# The options of 'diorama bench' that take no value, besides those that start with --no-.
FLAGS = ("--passes", "--strict", "--validate")
PICTURES = "peers/pictures"
ROW = "{:<14} {:>8}  {:<24} {:>6} {:>10} {:>8} {:>7} {:>7} {:>8}  {}"


class Failure(Exception):
    pass


@dataclass
class Request:
    build: Path
    operands: list[str]
    options: list[str]  # for every program
    counts: list[str]
    look: str
    no_indirect_light: bool
    path_samples: str
    json: bool
    list_peers: bool

    def lit_workloads(self) -> list[str]:
        if self.look == "bare":
            return []
        return [name for name in LIT_WORKLOADS if self.operands in ([], [name])]

    def other_look(self) -> str | None:
        """The look of the trials that are not Godot's, if there are any."""
        if self.lit_workloads() and (self.operands or self.look == "default"):
            return None
        return "default" if self.look == "default" else "bare"

    def peers(self) -> list[str]:
        bare = self.other_look() == "bare" and set(self.operands) <= set(DETAIL_ERRORS)
        return ["ogre"] * bare + ["godot"] * bool(self.lit_workloads())


def read_request(build: Path, arguments: list[str]) -> Request:
    parser = argparse.ArgumentParser(
        usage="./dev bench --peers [WORKLOAD] [OPTION...]",
        allow_abbrev=False,
        epilog="The other options are those of 'diorama bench'.",
    )
    parser.add_argument(
        "--count", dest="counts", action="append", default=[], metavar="N", help="may be repeated"
    )
    parser.add_argument("--look", choices=("all", "bare", "default"), default="all")
    parser.add_argument("--no-indirect-light", action="store_true", help="only those trials")
    parser.add_argument("--path-samples", default="64", metavar="N", help="of the path tracer")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--list-peers", action="store_true", help="only name those that it needs")
    given, rest = parser.parse_known_args(arguments)
    request = Request(build, [], [], **vars(given))
    is_value = False
    for word in rest:
        is_option = not is_value and word.startswith("-")
        (request.options if is_option or is_value else request.operands).append(word)
        is_value = is_option and not (word in FLAGS or word.startswith("--no-") or "=" in word)
    if is_value:
        parser.error(f"{rest[-1]} is unknown, or needs a value")
    return request


def is_software(device: str) -> bool:
    return "llvmpipe" in device or "SwiftShader" in device


def run_diorama(request: Request, *arguments: str) -> tuple[list[Json], int]:
    """Gives its trials, and its exit status: a failed picture check still has figures."""
    trials: list[Json] = []
    status = 0
    for count in [["--count", count] for count in request.counts] or [[]]:
        done = subprocess.run(
            [request.build / "diorama", "bench", *request.options, *arguments, *count, "--json"],
            stdout=subprocess.PIPE,
            text=True,
        )
        trials += map(json.loads, done.stdout.splitlines())
        status = max(status, done.returncode)
    return trials, status


def light_options(indirect_light: bool) -> list[str]:
    """Godot lacks Diorama's tone mapping, so lit pictures have none."""
    return ["--tonemap", "none", *["--no-indirect-light"] * (not indirect_light)]


def run_on_trial(
    request: Request, trial: Json, who: str, command: list[str | Path], output: Path, *options: str
) -> str:
    """Runs a program that takes the options of 'diorama bench', and gives what it prints."""
    output.parent.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        [
            *command,
            *request.options,
            *(light_options(trial["indirect_light"]) if "indirect_light" in trial else []),
            *("--look", trial["look"]),
            *("--count", str(trial["count"])),
            *("--size", f"{trial['width']}x{trial['height']}"),
            *("--frames", str(trial["frames"])),
            *("-o", output),
            *options,
        ],
        capture_output=True,
        text=True,
    )
    if done.returncode != 0:
        raise Failure(
            f"{who} could not draw {output} (status {done.returncode}): {done.stderr.strip()}"
        )
    return done.stdout


def picture_path(request: Request, trial: Json, name: str) -> Path:
    return request.build / PICTURES / f"{trial['workload']}-{trial['count']}-{name}.png"


def save_picture(request: Request, trial: Json, output: Path, *options: str) -> None:
    command: list[str | Path] = [request.build / "diorama", "bench", trial["workload"]]
    run_on_trial(request, trial, "Diorama", command, output, "--no-check", *options)


def run_peer(
    request: Request, trial: Json, peer: str, pixels: float, reference: Path, output: Path
) -> Json:
    command: list[str | Path] = [
        request.build / f"{peer}_peer",
        trial["workload"],
        str(trial["warm_up_frames"]),
        "cpu" if is_software(trial["device"]) else "gpu",
        str(pixels),
        reference,
        request.build / "peers" / peer,
    ]
    report: Json = json.loads(run_on_trial(request, trial, PEER_NAMES[peer], command, output))
    return {**report, "peer": PEER_NAMES[peer]}


def shows_the_same(check: Json) -> bool:
    return bool(
        check["covered"] > 0
        and check["mean_error"] < MOST_MEAN_ERROR
        and check["coverage_error"] <= MOST_COVERAGE_ERROR
    )


def summarise(trial: Json, setting: str, report: Json, passed: bool) -> Json:
    """One run of a peer. It has a ratio only if both pictures count and the devices are alike."""
    medians = {
        key: statistics.median(frame[key] for frame in report["frames"])
        for key in ("ms", "cpu_ms", "triangles")
    }
    comparable = (
        passed
        and ("check" not in trial or trial["check"]["passed"])
        and is_software(report["device"]) == is_software(trial["device"])
    )
    return {
        "peer": report["peer"],
        "name": f"{report['peer']}, {setting}",
        "device": report["device"],
        "frames": len(report["frames"]),
        "median_ms": medians["ms"],
        "all_threads_cpu_ms": medians["cpu_ms"],
        "triangles": medians["triangles"],
        "ratio": medians["ms"] / trial["median_ms"] if comparable else None,
        "check": {**report["check"], "passed": passed},
    }


def add_ogre(request: Request, trial: Json) -> None:
    """At full detail its picture is checked against Diorama's. With a LOD chain it is checked
    against its own at full detail, by the limits that Diorama must meet."""
    ours, full, simpler = (
        picture_path(request, trial, name) for name in ("diorama", "ogre", "ogre-chain")
    )
    save_picture(request, trial, ours, "--frames", "1", "--no-lod")
    report = run_peer(request, trial, "ogre", 0, ours, full)
    same_scene = shows_the_same(report["check"])
    trial["peers"] = [summarise(trial, "full detail", report, same_scene)]
    for pixels in DETAIL_ERRORS[trial["workload"]]:
        report = run_peer(request, trial, "ogre", pixels, full, simpler)
        passed = report["check"]["passed"]
        trial["peers"][1:] = [summarise(trial, f"{pixels} px", report, same_scene and passed)]
        if passed:
            break


def light_setting(trial: Json) -> str:
    return "indirect" if trial["indirect_light"] else "direct"


def add_godot(request: Request, trials: list[Json]) -> None:
    """For one scene's trials, of which the first has no indirect light. Only there can Godot's
    picture be held to Diorama's, so that check stands for both."""
    pictures: list[Path] = []
    same_scene = False
    for trial in trials:
        setting = light_setting(trial)
        ours, theirs = (
            picture_path(request, trial, f"{name}-{setting}") for name in ("diorama", "godot")
        )
        save_picture(request, trial, ours)
        report = run_peer(request, trial, "godot", 1, ours, theirs)
        if trial is trials[0]:
            same_scene = shows_the_same(report["check"])
        trial["peers"] = [summarise(trial, setting, report, same_scene)]
        pictures += [ours, theirs]
    distances = run_on_trial(
        request,
        trials[0],
        "The path tracer",
        [request.build / "path_distance", trials[0]["workload"], *pictures],
        picture_path(request, trials[0], "side-by-side"),
        *("--samples", request.path_samples),
    )
    results = [result for trial in trials for result in (trial, *trial["peers"])]
    for result, distance in zip(results, json.loads(distances), strict=True):
        result["path_distance"] = distance


def run_lit(request: Request, workload: str) -> tuple[list[Json], int]:
    scenes: dict[int, list[Json]] = {}
    status = 0
    for indirect_light in (False,) if request.no_indirect_light else (False, True):
        trials, ended = run_diorama(request, workload, *light_options(indirect_light))
        if not trials:
            return [], ended
        status = max(status, ended)
        for trial in trials:
            trial.update(indirect_light=indirect_light, peers=[])
            scenes.setdefault(trial["count"], []).append(trial)
    for trials in scenes.values():
        if trials[0]["views"] == 1:
            add_godot(request, trials)
    return [trial for trials in scenes.values() for trial in trials], status


def run_others(request: Request, look: str) -> tuple[list[Json], int]:
    flags = ["--no-indirect-light"] * request.no_indirect_light
    trials, status = run_diorama(request, *request.operands, "--look", look, *flags)
    for trial in trials:
        trial["peers"] = []
        is_plain = look == "bare" and trial["views"] == trial["samples"] == 1
        if is_plain and trial["workload"] in DETAIL_ERRORS:
            add_ogre(request, trial)
    return trials, status


def format_row(trial: Json, name: str, result: Json) -> str:
    check = result.get("check")
    return ROW.format(
        trial["workload"],
        trial["count"],
        name,
        result["frames"],
        f"{result['median_ms']:.3f}",
        f"{result['ratio']:.2f}x" if result.get("ratio") else "-",
        f"{check['mean_error']:.2%}" if check else "-",
        f"{check['coverage_error']:.2%}" if check else "-",
        f"{result['path_distance']:.1f}" if "path_distance" in result else "-",
        "skipped" if not check else "passed" if check["passed"] else "FAILED",
    )


def format_table(trials: list[Json]) -> str:
    peers = [peer for trial in trials for peer in trial["peers"]]
    lines = [f"Diorama: {trials[0]['device']}"]
    lines += sorted({f"{peer['peer']}: {peer['device']}" for peer in peers})
    lines += [
        "A ratio is the peer's time over Diorama's.",
        "A distance is from the path tracer's picture, in sRGB levels.",
        "",
        ROW.format(
            *("workload", "count", "renderer", "frames", "median ms"),
            *("ratio", "error", "area", "distance", "check"),
        ),
    ]
    for trial in trials:
        name = f"Diorama, {light_setting(trial)}" if "indirect_light" in trial else "Diorama"
        lines.append(format_row(trial, name, trial))
        lines += [format_row(trial, peer["name"], peer) for peer in trial["peers"]]
    return "\n".join(lines)


def compare(request: Request) -> int:
    if request.list_peers:
        print(*request.peers())
        return 0
    runs = [run_lit(request, workload) for workload in request.lit_workloads()]
    if look := request.other_look():
        runs.append(run_others(request, look))
    trials = [trial for some, _ in runs for trial in some]
    if trials:
        print("\n".join(map(json.dumps, trials)) if request.json else format_table(trials))
    peers = [peer for trial in trials for peer in trial["peers"]]
    if peers:
        print(f"compare.py: the pictures are in {request.build / PICTURES}", file=sys.stderr)
    if any(peer["ratio"] is None for peer in peers):
        raise Failure(
            "a time has no ratio, as a picture check failed or only one renderer was on a GPU"
        )
    return max(status for _, status in runs)


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    try:
        sys.exit(compare(read_request(Path(sys.argv[1]).absolute(), sys.argv[2:])))
    except (Failure, OSError) as failure:
        sys.exit(f"compare.py: {failure}")
