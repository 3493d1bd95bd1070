"""Splits a public header into its statements, each with its comments."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

# A comment is replaced by its number: @3@ on a line of its own, and $3$ after code.
MARK = re.compile(r"[@$](\d+)[@$]")
STATEMENT = re.compile(r"((?:[^;{]|\{[^}]*\})*);(?:\s*\$(\d+)\$)?")

# Applied in order. They end macros and inline functions with a semicolon, as other statements end,
# and drop the other directives, with what is defined for one platform alone.
REWRITES = [
    (r"\\\n", ""),
    (r"(?s)^#if(def)? .*?^#endif", ""),
    (r"^(#define (?:DIO|dio)_[^$\n]*)", r"\1;"),
    (r"^#(?!define (DIO|dio)_).*", ""),
    (r"(?s)^(static inline [^{]*)\{.*?^\}", r"\1;"),
]


@dataclass
class Statement:
    code: str  # on one line, with the marks that are within its braces
    notes: list[str]  # the comments that stand apart before it
    above: str
    after: str

    @property
    def comment(self) -> str:
        return " ".join(f"{self.above} {self.after}".split())


class Header:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.comments: list[str] = []
        text = path.read_text(encoding="utf-8")
        self.includes: list[str] = re.findall(r'^#include "(.*)"', text, re.M)
        text = re.sub(r"(^ *)?/\*(.*?)\*/", self.mark, text, flags=re.M | re.S)
        for pattern, replacement in REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.M)
        self.statements = self.split(text)

    def mark(self, match: re.Match[str]) -> str:
        self.comments.append(re.sub(r"\n *\* ?", "\n", match[2]).strip())
        sign = "$" if match[1] is None else "@"
        return f"{sign}{len(self.comments) - 1}{sign}"

    def split(self, text: str) -> list[Statement]:
        found = []
        for code, number in STATEMENT.findall(text):
            lead = re.match(r"(\s|[@$]\d+[@$])*", code)
            assert lead
            notes = [self.comments[int(each)] for each in MARK.findall(lead[0])]
            above = notes.pop() if re.search(r"@\n *\Z", lead[0]) else ""
            after = self.comments[int(number)] if number else ""
            found.append(Statement(" ".join(code[lead.end() :].split()), notes, above, after))
        return found

    def members(self, body: str) -> list[Statement]:
        """The fields of a struct or the members of an enum, from the code between its braces."""
        if ";" not in body:
            body = re.sub(r"(\$\d+\$)? *$", r";\1", body.replace(",", ";"), count=1)
        return self.split(re.sub(r"(@\d+@)", "\\1\n", body))
