"""The package against the headers, which are read here without the generator's help."""

import ctypes
import functools
import os
import re
import subprocess

from conftest import ROOT

import diorama
from diorama import _api, _errors, _kinds

HEADERS = ROOT / "include/diorama"


def test_every_public_function_has_a_counterpart():
    declared = {
        name
        for header in HEADERS.glob("*.h")
        if header.name not in _api.LEFT_OUT
        for name in re.findall(r"^DIO_API [^(;]*?(\w+)\(", header.read_text(), re.M)
    }
    assert len(declared) > 250
    assert _api.UNBOUND == {}
    assert declared - set(_api.LEFT_OUT) == set(_api.COUNTERPARTS)
    for path in _api.COUNTERPARTS.values():
        assert callable(functools.reduce(getattr, path.split("."), diorama))


def test_every_status_has_an_exception():
    expected = {each.value: each.name[6:].replace("_", "") for each in diorama.Status if each}
    assert set(_errors.BY_STATUS) == set(expected)
    for status, name in expected.items():
        assert f"{name}ERROR" in _errors.BY_STATUS[status].__name__.upper()


def test_the_c_compiler_agrees_on_layouts_and_values():
    claims = [
        f"sizeof(dio_error) == {ctypes.sizeof(_errors.CError)}",
        "offsetof(dio_packet, base) == 16",
    ]
    renamed = {"particle_keys": "keys", "name_keys": "keys"}
    for kind in vars(_api).values():
        if isinstance(kind, _kinds.Struct | _kinds.Vector):
            name = kind.ctype.__name__
            claims.append(f"sizeof({name}) == {ctypes.sizeof(kind.ctype)}")
            assert kind.dtype is None or kind.dtype.itemsize == ctypes.sizeof(kind.ctype)
            for field, _ in kind.ctype._fields_:
                c_name = "bytes" if (name, field) == ("dio_asset_desc", "data") else field
                c_name, place = renamed.get(c_name, c_name).rstrip("_"), getattr(kind.ctype, field)
                claims.append(f"offsetof({name}, {c_name}) == {place.offset}")
                claims.append(f"sizeof((({name} *)0)->{c_name}) == {place.size}")
    claims += [
        f"DIO_{name} == {value}ull"
        for name, value in vars(_api).items()
        if name.isupper() and isinstance(value, int) and name != "TYPE_CHECKING"
    ]
    claims.append(f"DIO_FIELD_ALL == {diorama.Field.ALL:d} && DIO_SIDE_TOP == {diorama.Side.TOP:d}")
    source = "".join(f'#include "{name}.h"\n' for name in ("diorama", "compiler", "packet"))
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    command = [os.environ.get("CC", "cc"), "-fsyntax-only", "-I", HEADERS, "-x", "c", "-"]
    assert len(claims) > 1000
    subprocess.run(command, input=source, text=True, check=True)


def test_the_manual_opens_with_a_short_program_that_runs(tmp_path, monkeypatch):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)[1]
    assert len(program.splitlines()) < 20
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(program, names)
    assert diorama.Image.load("ball.png").pixels.shape == (360, 640, 4)
    assert names["ids"][180, 320] == names["ball"].index
    assert abs(names["depth"][180, 320] - (10**0.5 - 0.5)) < 0.01
