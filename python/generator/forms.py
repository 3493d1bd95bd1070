"""How each C type appears in Python: the kind that converts it, and its annotations."""

from __future__ import annotations

import keyword
import os
import re
from dataclasses import dataclass

from . import rules
from .headers import Api, Enum, Struct, Variable

NUMBERS = {
    "float": "float32",
    "double": "float64",
    "size_t": "uintp",
    **{f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}
PATHS = re.compile(r"path|root|input|output|.*_folder|.*_path")


class Unbindable(Exception):
    """The conventions and the rules do not say how to pass this safely."""


@dataclass
class Form:
    kind: str  # an expression for a kind of diorama/_kinds.py
    takes: str = ""  # the annotation of an argument
    gives: str = ""  # and of a result
    nullable: bool = False


@dataclass
class Field:
    name: str
    form: Form
    comment: str
    source: Variable

    @property
    def is_shown(self) -> bool:
        return bool(self.form.takes)


def class_name(c_name: str) -> str:
    return "".join(word.capitalize() for word in c_name.split("_")[1:])


def python_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def member_names(enum: Enum) -> dict[str, int]:
    prefix = os.path.commonprefix(list(enum.members)).rpartition("_")[0]
    return {name[len(prefix) + 1 :]: value for name, value in enum.members.items()}


def counter_of(name: str, fields: list[Variable]) -> str | None:
    """The field that counts the array of this name: node_count for nodes."""
    stems = {name, name.removesuffix("s"), name.removesuffix("es"), re.sub("ices$", "ex", name)}
    return next((f.name for f in fields if f.name in {f"{s}_count" for s in stems}), None)


class Forms:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.unbound: dict[str, str] = {}
        self.vectors = {name for name, each in api.structs.items() if self.is_vector(each)}
        self.records: dict[str, list[Field]] = {}
        for name, struct in api.structs.items():
            if name not in self.vectors and name != "dio_error":
                self.records[name] = self.fields_of(struct)

    @staticmethod
    def is_vector(struct: Struct) -> bool:
        return all(len(f.name) == 1 and f.base in ("float", "double") for f in struct.fields)

    def is_plain(self, name: str) -> bool:
        """Whether a NumPy array can hold it."""
        if name not in self.api.structs:
            return name != "char"
        return all(not f.pointers and self.is_plain(f.base) for f in self.api.structs[name].fields)

    def owner_of(self, id_name: str) -> str:
        """The type of the scene or engine that such ids belong to."""
        makers = (f for f in self.api.functions.values() if f.result.base == id_name)
        bases = [each.base for maker in makers for each in maker.parameters]
        return next(base for base in bases if base in ("dio_scene", "dio_engine"))

    def enum(self, name: str, kind: str) -> Form:
        enum, title = self.api.enums[name], class_name(name)
        if enum.is_bits:
            return Form(kind, f"{title} | str | Iterable[str]", title)
        words = ", ".join(repr(member.lower()) for member in member_names(enum))
        return Form(kind, f"{title} | Literal[{words}]", title)

    def value(self, base: str) -> Form:
        """Of a type that is passed by value."""
        title, kind = class_name(base), f"_{base}"
        if base in NUMBERS:
            annotation = "float" if base in ("float", "double") else "Integer"
            gives = annotation.replace("Integer", "int")
            return Form(f'k.number("{NUMBERS[base]}")', annotation, gives)
        if base == "bool":
            return Form("k.BOOL", "bool", "bool")
        if base in self.vectors:
            return Form(kind, "ArrayLike", "Vector")
        if base in self.api.enums:
            return self.enum(base, kind)
        if base in self.api.ids:
            return Form(kind, title, title, nullable=True)
        if base in self.records:
            first = next((f for f in self.records[base] if f.is_shown), None)
            is_alone = first and (
                first.source.base in (*self.api.ids, *self.api.enums) or first.form.gives == "bytes"
            )
            alone = f" | {first.form.takes}" if first and is_alone else ""
            return Form(kind, f"{title} | Fields{alone}", title)
        raise Unbindable(f"the type {base} has no Python form")

    def array(self, element: Variable, shape: str) -> Form:
        """Of a pointer to elements, with that shape."""
        item = self.value(element.base) if element.pointers < 2 else Form("k.TEXT", "str", "str")
        sizes = tuple(int(each) if each.isdigit() else each for each in shape.split(", "))
        kind = f"k.Array({item.kind}, {sizes!r})"
        if element.base in self.api.ids:
            own = element.base in rules.ID_ARRAYS
            gives = f"{item.gives}s" if own else f"Ids[{item.gives}]"
            return Form(kind, f"Ids[{item.gives}] | Sequence[{item.gives} | None]", gives, True)
        if not self.is_plain(element.base):
            return Form(kind, f"Sequence[{item.takes}]", f"list[{item.gives}]", True)
        if element.base in self.records:
            return Form(kind, f"Sequence[{item.takes}] | NDArray[Any]", "RecordArray", True)
        return Form(kind, "ArrayLike", "NDArray[Any]", True)

    def callback(self, name: str) -> Form:
        function = self.api.callbacks[name]
        if name == "dio_file_reader":
            reader = "Callable[[str], bytes | None]"
            return Form("k.FileReader()", reader, reader, True)
        heard = [self.single(each, name) for each in function.parameters if each.name != "user"]
        if function.parameters[-1].name != "user" or function.result.pointers:
            raise Unbindable(f"the handler {name} does not follow the conventions")
        is_void = function.result.base == "void"
        result = Form("None", "object") if is_void else self.value(function.result.base)
        kind = f"k.Handler({result.kind}, [{', '.join(each.kind for each in heard)}])"
        annotation = f"Callable[[{', '.join(each.gives for each in heard)}], {result.takes}]"
        return Form(kind, annotation, annotation, True)

    def single(self, variable: Variable, holder: str) -> Form:
        """Of anything but an array whose length varies."""
        base, key = variable.base, f"{holder}.{variable.name}"
        if key in rules.ADDRESSES:
            return Form("k.ADDRESS", "int", "int")
        if base == "char" and variable.pointers == 1 and variable.const:
            return Form("k.TEXT", "Path" if PATHS.fullmatch(variable.name) else "str", "str", True)
        if base == "char" and variable.length and not variable.pointers:
            return Form(f"k.Characters({variable.length})", "str", "str")
        if variable.pointers == 0:
            bits = re.search(r"(dio_\w+) bits", variable.comment)
            return self.value(rules.BITS.get(key, bits[1] if bits else base))
        if variable.pointers == 1 and base in self.api.opaque:
            return Form(f"_{base}", class_name(base), class_name(base))
        if variable.pointers == 1 and base in self.api.callbacks:
            return self.callback(base)
        is_one = not variable.name.endswith("s") or base.endswith("s")
        if is_one and variable.const and variable.pointers == 1 and base in self.records:
            item = self.value(base)
            return Form(f"k.Pointer({item.kind})", item.takes, item.gives, True)
        raise Unbindable("its length is unknown: add it to SHAPES in python/generator/rules.py")

    def shape_of(self, variable: Variable, struct: Struct) -> str | None:
        key = f"{struct.name}.{variable.name}"
        if key in rules.SHAPES or not variable.pointers:
            return rules.SHAPES.get(key)
        if struct.name.endswith("_arrays"):
            return "count"
        return None if variable.length else counter_of(variable.name, struct.fields)

    def field(self, variable: Variable, struct: Struct) -> Form:
        shape, names = self.shape_of(variable, struct), [f.name for f in struct.fields]
        if f"{struct.name}.{variable.name}" in rules.ADDRESSES:
            return self.single(variable, struct.name)
        if variable.base == "dio_error_handler":
            return Form("k.ERROR_HANDLER")
        if variable.name == "user":
            has_handlers = any(f.base in self.api.callbacks for f in struct.fields)
            return Form("k.Unused(k.ADDRESS)") if has_handlers else Form("k.ADDRESS", "int", "int")
        if variable.base == "void" and variable.const and "size" in names:
            return Form('k.Bytes("size")', "bytes", "bytes", True)
        form = self.array(variable, shape) if shape else self.single(variable, struct.name)
        if variable.length and form.kind != f"k.Characters({variable.length})":
            counter = counter_of(variable.name, struct.fields)
            kind = f"k.Fixed({form.kind}, {variable.length}, {counter!r})"
            loose = " | ArrayLike" if form.takes == "ArrayLike" else ""
            return Form(kind, f"Sequence[{form.takes} | None]{loose}", f"list[{form.gives}]")
        return form

    def unused(self, variable: Variable) -> Form:
        item = "k.ADDRESS" if variable.pointers else self.value(variable.base).kind
        whole = f"k.Fixed({item}, {variable.length}, None)" if variable.length else item
        return Form(f"k.Unused({whole})")

    def fields_of(self, struct: Struct) -> list[Field]:
        fields = []
        for each in struct.fields:
            key = f"{struct.name}.{each.name}"
            try:
                form = self.unused(each) if key in rules.LEFT_OUT else self.field(each, struct)
            except Unbindable as reason:
                self.unbound[key] = str(reason)
                form = self.unused(each)
            name = rules.FIELD_NAMES.get(key, python_name(each.name))
            fields.append(Field(name, form, each.comment, each))
        kinds = " ".join(each.form.kind.replace('"', "'") for each in fields)
        for one in fields:
            if f"'{one.name}'" in kinds:
                one.form = Form(f"k.Size({one.form.kind})")
        return fields
