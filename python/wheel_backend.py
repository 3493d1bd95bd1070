"""Builds the wheel for pip (PEP 517), with CMake and nothing but the standard library.

One setting is understood, as in `pip wheel --config-settings build-dir=build .`: a build folder to
use, rather than a temporary one. With one that has the pinned dependencies, as `./dev wheel` makes,
the wheel needs only the C library.

The environment's CMAKE_ARGS go to CMake.
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLATFORM = re.sub(r"\W", "_", sysconfig.get_platform())


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def find(pattern: str, path: str) -> str:
    match = re.search(pattern, (ROOT / path).read_text(encoding="utf-8"), re.M)
    assert match, f"{path} lacks {pattern}"
    return match[1]


def project(key: str) -> str:
    """A string of pyproject.toml, or the first in a list. Python 3.10 has no reader for TOML."""
    return find(rf'^{key} = \[?"([^"]*)"', "pyproject.toml")


VERSION = find(r"^project\(diorama VERSION (\S+)", "CMakeLists.txt")
STEM = f"diorama-{VERSION}"


def metadata() -> str:
    fields = {
        "Metadata-Version": "2.1",
        "Name": project("name"),
        "Version": VERSION,
        "Summary": project("description"),
        "License": "MIT",
        "Requires-Python": project("requires-python"),
        "Requires-Dist": project("dependencies"),
        "Description-Content-Type": "text/markdown",
    }
    head = "".join(f"{key}: {value}\n" for key, value in fields.items())
    return f"{head}\n{(ROOT / project('readme')).read_text(encoding='utf-8')}"


def compile_package(build: Path) -> None:
    if not (build / "CMakeCache.txt").exists():
        options = ["-DDIORAMA_TESTS=OFF", f"-DDIORAMA_PYTHON={sys.executable}"]
        options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    subprocess.run(["cmake", "--build", build, "-j", jobs, "-t", "diorama_python"], check=True)


def cached(build: Path, name: str) -> str:
    match = re.search(rf"^{name}:\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M)
    assert match, f"CMake has no {name}"
    return match[1]


def tag_for(native: Path, is_self_contained: bool) -> str:
    """A self-contained wheel is for any Linux with the newest glibc that it asks for (PEP 600)."""
    if not is_self_contained:
        return f"py3-none-{PLATFORM}"
    asked = re.findall(r"GLIBC_2\.(\d+)", output_of("objdump", "-T", *native.iterdir()))
    return "py3-none-" + PLATFORM.replace("linux", f"manylinux_2_{max(map(int, asked))}")


def lay_out(build: Path, tree: Path) -> tuple[Path, str]:
    """Returns the folder of metadata, and the wheel's tag."""
    shutil.copytree(
        build / "python/diorama",
        tree / "diorama",
        ignore=shutil.ignore_patterns("__pycache__"),
        ignore_dangling_symlinks=True,
    )
    native, info = tree / "diorama/native", tree / f"{STEM}.dist-info"
    output_of(cached(build, "CMAKE_STRIP"), "--strip-unneeded", *native.iterdir())
    (info / "licenses").mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", info / "licenses")
    shutil.copy(cached(build, "DIORAMA_FONT_NOTICE"), info / "licenses/font")
    pinned = cached(build, "DIORAMA_DEPENDENCIES")
    if pinned:
        shutil.copytree(Path(pinned, "licences"), info / "licenses", dirs_exist_ok=True)
    tag = tag_for(native, bool(pinned))
    (info / "METADATA").write_text(metadata(), encoding="utf-8")
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: diorama\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    (info / "entry_points.txt").write_text(f"[console_scripts]\ndiorama = {project('diorama')}\n")
    return info, tag


def pack(tree: Path, info: Path, wheel: Path) -> None:
    record = f"{info.name}/RECORD"
    rows = [f"{record},,\n"]
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(each for each in tree.rglob("*") if each.is_file()):
            content, name = path.read_bytes(), path.relative_to(tree).as_posix()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            rows.append(f"{name},sha256={digest.decode()},{len(content)}\n")
            archive.write(path, name)
        archive.writestr(record, "".join(rows))


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = config_settings or {}
    with tempfile.TemporaryDirectory() as scratch:
        build, tree = Path(settings.get("build-dir", f"{scratch}/build")), Path(scratch, "tree")
        compile_package(build)
        info, tag = lay_out(build, tree)
        wheel = Path(wheel_directory, f"{STEM}-{tag}.whl")
        pack(tree, info, wheel)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    path = Path(sdist_directory, f"{STEM}.tar.gz")
    with tarfile.open(path, "w:gz") as archive, tempfile.TemporaryDirectory() as scratch:
        for name in output_of("git", "-C", ROOT, "ls-files").splitlines():
            archive.add(ROOT / name, f"{STEM}/{name}")
        Path(scratch, "PKG-INFO").write_text(metadata(), encoding="utf-8")
        archive.add(Path(scratch, "PKG-INFO"), f"{STEM}/PKG-INFO")
    return path.name
