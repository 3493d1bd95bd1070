"""Reads the declarations of the public headers, with their comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from .statements import Header, Statement


@dataclass
class Variable:
    """A field, a parameter or a result."""

    name: str
    base: str
    const: bool = False
    pointers: int = 0
    length: int | None = None
    comment: str = ""


@dataclass
class Struct:
    name: str
    comment: str
    fields: list[Variable]


@dataclass
class Enum:
    name: str
    comment: str
    members: dict[str, int]
    is_bits: bool


@dataclass
class Function:
    name: str
    comment: str
    result: Variable
    parameters: list[Variable]
    header: str


@dataclass
class Api:
    """Each table is in an order in which a type follows those that it holds."""

    constants: dict[str, int | float | str] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    opaque: dict[str, str] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


SIGNATURE = re.compile(r"(.*?)(\w+) ?\((.*?)\)")


class Reader:
    def __init__(self, folder: Path, left_out: set[str]) -> None:
        self.folder = folder
        self.api = Api()
        self.seen = set(left_out)

    def read(self, name: str) -> None:
        if name in self.seen:
            return
        self.seen.add(name)
        header = Header(self.folder / name)
        for included in header.includes:
            self.read(included)
        for each in header.statements:
            self.declare(each.code, each.comment, header)

    def evaluate(self, text: str, names: dict[str, int] | None = None) -> int:
        plain = re.sub(r"\b(0x[\dA-F]+|[\d.]+(?:e-?\d+)?)(?:ull|u|f)\b", r"\1", text)
        value: int = eval(plain, {"__builtins__": {}}, {**self.api.constants, **(names or {})})
        return value

    def variables(self, code: str, comment: str = "") -> list[Variable]:
        """Those of one declaration, such as `const float *times, values[3]`."""
        words = re.sub(r"\b(const|struct)\b", "", code)
        base, rest = re.split(r"(?<=\w)\b", words.strip(), maxsplit=1)
        found = []
        for part in rest.split(","):
            name, _, length = part.replace("*", "").strip().rstrip("]").partition("[")
            count = self.evaluate(length) if length else None
            const = code.startswith("const")
            found.append(Variable(name, base, const, part.count("*"), count, comment))
        return found

    def function(self, code: str, comment: str, header: str) -> Function:
        match = SIGNATURE.match(code)
        assert match, code
        listed = [each.strip() for each in match[3].split(",")]
        parameters = [self.variables(each)[0] for each in listed if each not in ("void", "...")]
        return Function(match[2], comment, self.variables(match[1])[0], parameters, header)

    def enum(self, name: str, lines: list[Statement], comment: str) -> Enum:
        members: dict[str, int] = {}
        value = -1
        for line in lines:
            member, _, given = line.code.partition(" = ")
            value = self.evaluate(given, members) if given else value + 1
            members[member] = value
        return Enum(name, comment, members, any("<<" in line.code for line in lines))

    def struct(self, name: str, lines: list[Statement], comment: str) -> Struct:
        fields = [each for line in lines for each in self.variables(line.code, line.comment)]
        return Struct(name, comment, fields)

    def declare(self, code: str, comment: str, header: Header) -> None:
        api = self.api
        if match := re.fullmatch(r"#define (\w+) (.*)", code):
            api.constants[match[1]] = self.evaluate(match[2])
        elif match := re.fullmatch(r"DIO_DEFINE_ID\((\w+)\)", code):
            api.ids[match[1]] = comment
        elif match := re.fullmatch(r"typedef struct (\w+) \1", code):
            api.opaque[match[1]] = comment
        elif match := re.fullmatch(r"typedef enum (\w+) \{(.*)\} \1", code):
            api.enums[match[1]] = self.enum(match[1], header.members(match[2]), comment)
        elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", code):
            api.structs[match[1]] = self.struct(match[1], header.members(match[2]), comment)
        elif code.startswith(("typedef ", "DIO_API ")):
            start, _, rest = code.partition(" ")
            function = self.function(rest, comment, header.name)
            (api.callbacks if start == "typedef" else api.functions)[function.name] = function
        elif not re.fullmatch(r"struct \w+|#define .*", code):
            raise SyntaxError(f"{header.name}: this declaration is not understood: {code}")


def read_api(folder: Path, left_out: set[str]) -> Api:
    reader = Reader(folder, left_out)
    for path in sorted(folder.glob("*.h")):
        reader.read(path.name)
    return reader.api
