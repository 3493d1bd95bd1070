"""Reads the declarations of the public headers, with their comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path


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


# A comment is replaced by its number: @3@ on a line of its own, and $3$ after code.
MARK = re.compile(r"[@$](\d+)[@$]")
STATEMENT = re.compile(r"((?:[^;{]|\{[^}]*\})*);(\s*\$\d+\$)?")
SIGNATURE = re.compile(r"(.*?)(\w+) ?\((.*?)\)")


class Reader:
    def __init__(self, folder: Path, left_out: set[str]) -> None:
        self.folder = folder
        self.api = Api()
        self.comments: list[str] = []
        self.seen = set(left_out)

    def read(self, header: str) -> None:
        if header in self.seen:
            return
        self.seen.add(header)
        text = (self.folder / header).read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(.*)"', text, re.M):
            self.read(included)
        text = re.sub(r"(^ *)?/\*(.*?)\*/", self.mark, text, flags=re.M | re.S).replace("\\\n", "")
        for name, value in re.findall(r'^#define (DIO_\w+) +([("\d][^$\n]*)', text, re.M):
            self.api.constants[name] = self.evaluate(value)
        for code, comment in self.statements(re.sub(r"^#.*", "", text, flags=re.M)):
            self.declare(code, comment, header)

    def mark(self, match: re.Match[str]) -> str:
        self.comments.append(" ".join(re.sub(r"\n *\*", " ", match[2]).split()))
        sign = "$" if match[1] is None else "@"
        return f"{sign}{len(self.comments) - 1}{sign}"

    def evaluate(self, text: str, names: dict[str, int] | None = None) -> int:
        plain = re.sub(r"\b(0x[\dA-F]+|[\d.]+(?:e-?\d+)?)(?:ull|u|f)\b", r"\1", text)
        value: int = eval(plain, {"__builtins__": {}}, {**self.api.constants, **(names or {})})
        return value

    def statements(self, text: str) -> list[tuple[str, str]]:
        """Each one's code, which keeps the marks within braces, and its comment."""
        found = []
        for code, after in STATEMENT.findall(text):
            lead = re.match(r"(\s|[@$]\d+[@$])*", code)
            assert lead
            above = re.search(r"@(\d+)@\n *$", lead[0])
            numbers = [*([above[1]] if above else []), *MARK.findall(after)]
            comment = " ".join(self.comments[int(number)] for number in numbers)
            found.append((" ".join(code[lead.end() :].replace("\n", " ").split()), comment))
        return found

    def variables(self, code: str, comment: str = "") -> list[Variable]:
        """Those of one declaration, such as `const float *times, values[3]`."""
        words = re.sub(r"\b(const|struct)\b", "", MARK.sub("", code))
        base, rest = re.split(r"(?<=\w)\b", words.strip(), maxsplit=1)
        found = []
        for part in rest.split(","):
            name, _, length = part.replace("*", "").strip().rstrip("]").partition("[")
            count = self.evaluate(length) if length else None
            const = code.startswith("const")
            found.append(Variable(name, base, const, part.count("*"), count, comment))
        return found

    def function(self, code: str, comment: str, header: str) -> Function:
        match = SIGNATURE.match(MARK.sub("", code))
        assert match, code
        listed = [each.strip() for each in match[3].split(",")]
        parameters = [self.variables(each)[0] for each in listed if each not in ("void", "...")]
        return Function(match[2], comment, self.variables(match[1])[0], parameters, header)

    def enum(self, name: str, body: str, comment: str) -> Enum:
        members: dict[str, int] = {}
        value = -1
        for entry in filter(str.strip, MARK.sub("", body).split(",")):
            member, _, given = entry.partition("=")
            value = self.evaluate(given.strip(), members) if given else value + 1
            members[member.strip()] = value
        return Enum(name, comment, members, "<<" in body)

    def struct(self, name: str, body: str, comment: str) -> Struct:
        lines = self.statements(re.sub(r"(@\d+@)", "\\1\n", body))
        return Struct(name, comment, [each for line in lines for each in self.variables(*line)])

    def declare(self, code: str, comment: str, header: str) -> None:
        api = self.api
        if match := re.fullmatch(r"DIO_DEFINE_ID\((\w+)\)", code):
            api.ids[match[1]] = comment
        elif match := re.fullmatch(r"typedef struct (\w+) \1", code):
            api.opaque[match[1]] = comment
        elif match := re.fullmatch(r"typedef enum (\w+) \{(.*)\} \1", code):
            api.enums[match[1]] = self.enum(match[1], match[2], comment)
        elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", code):
            api.structs[match[1]] = self.struct(match[1], match[2], comment)
        elif code.startswith(("typedef ", "DIO_API ")):
            start, _, rest = code.partition(" ")
            function = self.function(rest, comment, header)
            (api.callbacks if start == "typedef" else api.functions)[function.name] = function
        elif not re.fullmatch(r"struct \w+", code):
            raise SyntaxError(f"{header}: this declaration is not understood: {code}")


def read_api(folder: Path, left_out: set[str]) -> Api:
    reader = Reader(folder, left_out)
    for path in sorted(folder.glob("*.h")):
        reader.read(path.name)
    return reader.api
