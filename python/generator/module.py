"""Writes the text of diorama/_api.py and of the package's list of names."""

from __future__ import annotations

import textwrap
from collections import defaultdict

from . import rules
from .forms import NUMBERS, Field, Forms, Unbindable, class_name, member_names
from .headers import Api, Function
from .methods import Argument, Method

NOTICE = "# Written by python/generator from the public headers.\n"
PREAMBLE = f"""{NOTICE}# mypy: disable-error-code="no-any-return"
from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike, NDArray

from . import _calls as c
from . import _kinds as k
from ._ids import Id, Ids
from ._records import Attribute, Record
from ._resources import Packet, Resource
from ._types import UNSET, Fields, Integer, Path, RecordArray, Vector
"""


def docstring(*paragraphs: str, members: list[tuple[str, str]] | None = None) -> str:
    blocks = [textwrap.fill(each, 88) for each in paragraphs if each]
    lines = [f"{name}: {comment}" for name, comment in members or [] if comment]
    if lines:
        blocks.append("\n".join(textwrap.fill(e, 88, subsequent_indent="    ") for e in lines))
    text = "\n\n".join(blocks).replace("\\", "\\\\").replace('"', '\\"')
    return f'"""{text}\n"""'


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def parameter(argument: Argument) -> str:
    default = f" = {argument.default}" if argument.default else ""
    return f"{argument.name}: {argument.annotation}{default}"


def definition(name: str, parameters: list[str], returns: str, body: str) -> str:
    listed = "".join(f"    {each},\n" for each in parameters)
    return f"def {name}(\n{listed}) -> {returns}:\n{indented(body)}"


class Module:
    def __init__(self, api: Api) -> None:
        self.api, self.forms = api, Forms(api)
        self.parts = [PREAMBLE]
        self.exports: list[str] = []
        self.calls: list[str] = []
        self.methods: dict[str | None, list[str]] = defaultdict(list)
        self.counterparts: dict[str, str] = {}
        for function in api.functions.values():
            try:
                self.bind(function)
            except Unbindable as reason:
                self.forms.unbound[function.name] = str(reason)

    def bind(self, function: Function) -> None:
        name = function.name
        stem, _, verb = name.rpartition("_")
        if name in rules.LEFT_OUT:
            return
        if stem in self.api.opaque and verb in ("error", "status", "fail"):
            self.counterparts[name] = "Error"
        elif stem in self.api.opaque and verb == "destroy":
            self.counterparts[name] = f"{class_name(stem)}.close"
        elif stem in self.forms.records and verb == "destroy":
            self.counterparts[name] = class_name(stem)
        else:
            self.add_method(Method(self.forms, function))

    def add_method(self, method: Method) -> None:
        function, is_constructor = method.function, method.name == "__init__"
        path = f"{class_name(method.home)}.{method.name}" if method.home else method.name
        if path in self.counterparts.values():
            raise Unbindable(f"another function is {path} too")
        self.counterparts[function.name] = path
        roles = "".join(f"    {each},\n" for each in method.roles)
        self.calls.append(
            f'_call_{function.name} = c.Function(\n    "{function.name}",\n'
            f"    {method.result_kind},\n{roles})"
        )
        parameters = ["self"] if method.receiver or is_constructor else []
        parameters += map(parameter, method.arguments)
        parameters += ["*", *map(parameter, method.keywords)] if method.keywords else []
        members = [(each.name, each.comment) for each in method.arguments + method.keywords]
        call = f"_call_{function.name}(locals())"
        body = docstring(function.comment, f"In C: {function.name}.", members=members)
        body += f"\nself.__dict__.update(vars({call}))" if is_constructor else f"\nreturn {call}"
        text = definition(
            method.name, parameters, "None" if is_constructor else method.returns, body
        )
        is_static = method.home and not method.receiver and not is_constructor
        self.methods[method.home].append(f"@staticmethod\n{text}" if is_static else text)
        if not method.home:
            self.exports.append(method.name)

    def add_class(self, c_name: str, base: str, doc: str, body: list[str]) -> None:
        title = class_name(c_name)
        if c_name in rules.EXTENDED:
            title += "Base"
        elif c_name not in rules.PRIVATE:
            self.exports.append(title)
        members = "\n\n".join([doc, f'_c_name = "{c_name}"', *body, *self.methods[c_name]])
        self.parts.append(f"class {title}({base}):\n{indented(members)}")

    def add_enums(self) -> None:
        for name, each in self.api.enums.items():
            title, base = class_name(name), "IntFlag" if each.is_bits else "IntEnum"
            members = [f"{member} = {value}" for member, value in member_names(each).items()]
            body = indented("\n".join([docstring(each.comment), *members]))
            self.parts += [f"class {title}(enum.{base}):\n{body}", f"_{name} = k.Choice({title})"]
            self.exports.append(title)

    def add_handles(self) -> None:
        for name, comment in self.api.opaque.items():
            if name == "dio_packet":
                self.parts.append(f"_{name} = k.PacketPointer()")
                continue
            has_log = f"{name}_status" in self.api.functions
            self.parts.append(f'_{name} = k.ResourcePointer("{name}", {has_log})')
            self.add_class(name, "Resource", docstring(comment), [])
        for name, comment in self.api.ids.items():
            owner = self.forms.owner_of(name)
            self.parts.append(f'_{name} = k.Identifier("{name}", "{owner}")')
            getter = definition(
                owner[4:], ["self"], class_name(owner), "return self._known_owner()"
            )
            self.add_class(name, "Id", docstring(comment), [f"@property\n{getter}"])
            if name in rules.ID_ARRAYS:
                doc = docstring(f"An array of {class_name(name)}, which one call acts on at once.")
                self.add_class(f"{name}s", f'Ids["{class_name(name)}"]', doc, [])

    def add_record(self, name: str, fields: list[Field]) -> None:
        rows = "".join(f'    "{each.name}": {each.form.kind},\n' for each in fields)
        self.parts.append(f'_{name} = k.Struct("{name}", {{\n{rows}}})')
        shown = [each for each in fields if each.is_shown]
        attributes = [
            f"{f.name}: Attribute[{f.form.gives}{' | None' * f.form.nullable}, "
            f"{f.form.takes} | None]"
            for f in shown
        ]
        parameters = ["self", *(f"{each.name}: {each.form.takes} | None = None" for each in shown)]
        body = [
            "\n".join([f"_struct = _{name}", *attributes]),
            definition("__init__", parameters, "None", "self._assign(locals())"),
        ]
        members = [(each.name, each.comment) for each in shown]
        doc = docstring(self.api.structs[name].comment, f"In C: {name}.", members=members)
        self.add_class(name, "Record", doc, body)

    def add_structs(self) -> None:
        for name, struct in self.api.structs.items():
            if name in self.forms.records:
                self.add_record(name, self.forms.records[name])
            elif name in self.forms.vectors:
                letters = "".join(each.name for each in struct.fields)
                number = NUMBERS[struct.fields[0].base]
                self.parts.append(f'_{name} = k.Vector("{name}", "{number}", "{letters}")')

    def texts(self) -> tuple[str, str]:
        """Those of _api.py and _names.py."""
        extended = [
            f"from .{module} import {class_name(name)} as {class_name(name)}"
            for name, module in rules.EXTENDED.items()
        ]
        self.parts.append("if TYPE_CHECKING:\n" + indented("\n".join(extended)))
        constants = {name[4:]: value for name, value in self.api.constants.items()}
        self.parts.append("\n".join(f"{name} = {value!r}" for name, value in constants.items()))
        self.exports += constants
        self.add_enums()
        self.add_handles()
        self.add_structs()
        self.parts += self.methods[None] + self.calls
        for name, table in [
            ("COUNTERPARTS", self.counterparts),
            ("UNBOUND", self.forms.unbound),
            ("LEFT_OUT", rules.LEFT_OUT),
        ]:
            rows = "".join(f"    {key!r}: {value!r},\n" for key, value in table.items())
            self.parts.append(f"{name}: dict[str, str] = {{\n{rows}}}")
        names = [f"from ._api import {name} as {name}" for name in self.exports]
        return "\n\n\n".join(self.parts) + "\n", NOTICE + "\n".join(names + extended) + "\n"
