"""Usage: python3 -m generator.reference HEADER_FOLDER DOCS_FOLDER

Writes the API reference: api.md, and in the folder api a page for each public header.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

from .statements import Header, Statement

NOTICE = "<!-- Written by ./dev reference from include/diorama. Edit the headers. -->"
INTRODUCTION = """# API reference

Each page has the constants, types and functions of one header, with their comments.
The [conventions](conventions.md) hold wherever a comment does not say otherwise, and
[Python](python.md#from-c-to-python) has the same calls."""

# The first pattern that matches a statement finds its name. A forward declaration has none.
NAMES = [r"#define (\w+)", r"DIO_DEFINE_ID\((\w+)", r"(\w+) \{", r"(\w+)\(", r"typedef .* (\w+)$"]

# In a comment: code, a file, a name of the API, or a character that Markdown would take for markup.
TOKEN = re.compile(r"`[^`]*`|docs/\w+\.md|\w+\.h\b|\b(?:dio|DIO)_\w+|[*<|[]|\b_|_\b")


def name_of(statement: Statement) -> str | None:
    return next((found[1] for each in NAMES if (found := re.search(each, statement.code))), None)


def is_enum(statement: Statement) -> bool:
    return statement.code.startswith("typedef enum")


def members_of(header: Header, statement: Statement) -> list[Statement]:
    body = re.match(r"(?:typedef )?\w+ \w+ \{(.*)\}", statement.code)
    return header.members(body[1]) if body else []


def page_of(header: Header) -> str:
    return header.name.replace(".h", ".md")


def table(titles: str, rows: list[str]) -> str:
    rule = "|---" * (titles.count("|") + 1) + "|"
    return "\n".join([f"| {titles} |", rule, *(f"| {row} |" for row in rows)])


def declaration(code: str) -> str:
    code = re.sub(r"DIO_(API|REPLACEABLE) | DIO_PRINTF\(.*", "", code)
    if len(code) >= 100:
        code = code.replace("(", "(\n    ", 1).replace(", ", ",\n    ")
    return f"```c\n{code}{'' if code.startswith('#') else ';'}\n```"


class Reference:
    def __init__(self, folder: Path) -> None:
        self.headers = [Header(path) for path in sorted(folder.glob("*.h"))]
        self.targets: dict[str, str] = {}
        for header in self.headers:
            self.targets[header.name] = page_of(header)
            for statement in header.statements:
                if name := name_of(statement):
                    values = re.findall(r"\bDIO_\w+", statement.code) if is_enum(statement) else []
                    for each in [name, *values]:
                        self.targets[each] = f"{page_of(header)}#{name.lower()}"

    def token(self, text: str) -> str:
        if text.startswith("docs/"):
            return f"[{text}](../{text.removeprefix('docs/')})"
        if text in self.targets:
            return f"[`{text}`]({self.targets[text]})"
        if len(text) == 1:
            return f"\\{text}"
        return text if text.startswith("`") else f"`{text}`"

    def prose(self, comment: str) -> str:
        """An indented paragraph is code, in Markdown as in the header."""
        return "\n\n".join(
            each
            if each.startswith("    ")
            else TOKEN.sub(lambda found: self.token(found[0]), " ".join(each.split()))
            for each in comment.split("\n\n")
        )

    def row(self, member: Statement) -> str:
        comments = [
            self.prose(each) for each in [*member.notes, member.above, member.after] if each
        ]
        meaning = "<br>".join(comments).replace("\n", "<br>")
        field = re.fullmatch(r"(?!DIO_)((?:const )?(\w+)) (.*)", member.code)
        if not field:
            return f"`{member.code}` | {meaning}"
        kind, base, names = field.groups()
        link = f"[`{kind}`]({self.targets[base]})" if base in self.targets else f"`{kind}`"
        return f"{link} | `{names}` | {meaning}"

    def entry(self, header: Header, statement: Statement, name: str) -> list[str]:
        after = f"{statement.after[0].upper()}{statement.after[1:]}." if statement.after else ""
        comments = [self.prose(each) for each in (statement.above, after) if each]
        if members := members_of(header, statement):
            titles = "Value | Meaning" if is_enum(statement) else "Type | Field | Meaning"
            return [f"## `{name}`", *comments, table(titles, [self.row(each) for each in members])]
        # Nearly every call takes the types of base.h, so links to those would hide the others.
        used = dict.fromkeys(re.findall(r"\bdio_\w+(?= )", statement.code))
        links = [self.token(e) for e in used if e != name and "base.md" not in self.targets[e]]
        types = [f"Types: {', '.join(links)}"] if links else []
        return [f"## `{name}`", declaration(statement.code), *comments, *types]

    def page(self, header: Header) -> list[str]:
        overview = header.comments[0]
        named = [(each, name) for each in header.statements if (name := name_of(each))]
        blocks = [f"# `{header.name}`", self.prose(overview)]
        if header.includes:
            blocks.append(f"It includes {', '.join(map(self.token, header.includes))}.")
        contents = [f"[`{name}`](#{name.lower()})" for _, name in named]
        blocks.append(" ·\n".join(["[All headers](../api.md)", *contents]))
        for statement, name in named:
            blocks += [f"---\n\n{self.prose(each)}" for each in statement.notes if each != overview]
            blocks += self.entry(header, statement, name)
        return blocks

    def index(self) -> list[str]:
        """A header's subject is its first sentence, or its first few if those are short."""
        rows = []
        for header in self.headers:
            sentence = re.match(r".{35,}?\.(?= |$)|.*", " ".join(header.comments[0].split()))
            assert sentence
            subject = self.prose(sentence[0]).replace("](", "](api/")
            rows.append(f"[`{header.name}`](api/{page_of(header)}) | {subject}")
        return [INTRODUCTION, table("Header | Subject", rows)]

    def write(self, docs: Path) -> None:
        folder = docs / "api"
        folder.mkdir(exist_ok=True)
        for old in folder.glob("*.md"):
            old.unlink()
        pages = {folder / page_of(header): self.page(header) for header in self.headers}
        for path, blocks in {docs / "api.md": self.index(), **pages}.items():
            path.write_text("\n\n".join([NOTICE, *blocks]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    headers, docs = map(Path, sys.argv[1:])
    Reference(headers).write(docs)
