"""Makes a Python function or method of a C function, by the conventions of the API."""

from __future__ import annotations

import re
from dataclasses import dataclass

from . import rules
from .forms import NUMBERS, Field, Form, Forms, Unbindable, class_name, python_name
from .headers import Function, Variable

DESCRIPTORS = ("_desc", "_style", "_arrays")
SETTINGS = ("dio_camera", "dio_daylight", "dio_fog")  # taken whole, or as keywords


@dataclass
class Argument:
    name: str
    annotation: str
    default: str | None = None
    comment: str = ""


class Method:
    """`home` is the class that it belongs to, if any: a C type's name, with an s for an array."""

    def __init__(self, forms: Forms, function: Function) -> None:
        self.forms, self.api, self.function = forms, forms.api, function
        self.parameters = function.parameters
        self.arguments: list[Argument] = []
        self.leading_keywords: list[Argument] = []  # which may also be given by position
        self.keywords: list[Argument] = []
        self.results: list[str] = []
        self.receiver: Variable | None = None
        self.home = self.find_home()
        self.name = self.find_name()
        self.roles = [self.role(each) for each in self.parameters]
        self.result_kind, self.returns = self.result()
        self.settle_arguments()

    def has(self, name: str) -> bool:
        return any(each.name == name for each in self.parameters)

    def is_named_for(self, c_type: str) -> bool:
        return f"{self.function.name}_".startswith(f"{c_type}_")

    def made_class(self) -> str | None:
        """The class of the id, ids or resource that it gives."""
        result, last = self.function.result, self.parameters[-1:]
        if result.base in self.api.ids or result.base in self.api.opaque:
            return result.base
        makes_ids = last and last[0].name == "out" and last[0].base in self.api.ids
        return f"{last[0].base}s" if makes_ids else None

    def find_home(self) -> str | None:
        api, made = self.api, self.made_class()
        given = [each for each in self.parameters if each.name != "count"]
        first, second = (given + [Variable("", "")] * 2)[:2]
        if first.base in api.opaque:
            is_id = second.base in api.ids and (second.const or not second.pointers)
            if is_id and self.forms.owner_of(second.base) == first.base:
                self.receiver = second
                return second.base + "s" * second.pointers
            if made and made != "dio_packet" and not self.is_named_for(first.base):
                return made
        elif first.base not in self.forms.records or not self.is_named_for(first.base):
            named = [name for name in self.forms.records if self.is_named_for(name)]
            gives = [self.function.result.base, *(e.base for e in given if e.name == "out")]
            return made or next((name for name in named if name in gives), None)
        self.receiver = first
        return first.base

    def find_name(self) -> str:
        c_name = self.function.name
        is_array = self.home is not None and self.home[:-1] in self.api.ids
        stem = self.home[:-1] if self.home and is_array else self.home
        name = c_name.removeprefix(f"{stem}_") if stem else c_name
        name = name.removeprefix("dio_")
        if is_array:
            name = name.removesuffix("_many")
        if self.home and not self.receiver:
            name = "__init__" if name == "create" else name.removesuffix("_create")
        return rules.NAMES.get(c_name, python_name(name))

    def take(self, variable: Variable, form: Form, *, optional: bool = False) -> str:
        """Adds an argument for the parameter, and returns its role."""
        if variable is self.receiver:
            return f'c.Input("self", {form.kind})'
        name, key = python_name(variable.name), f"{self.function.name}.{variable.name}"
        default = rules.DEFAULTS.get(key, rules.DEFAULTS.get(f"*.{variable.name}"))
        is_list = form.kind.startswith(("k.Array", "k.Pointer")) and not optional
        nullable = default == "None" or (form.nullable and not is_list)
        self.arguments.append(Argument(name, form.takes + " | None" * nullable, default))
        return f'c.Input("{name}", {form.kind}{", nullable=True" * nullable})'

    def getter(self, struct: str) -> str | None:
        """The function that gives the present values of what this one replaces."""
        name = self.function.name
        other = re.sub("_update$", "_get", name) if name.endswith("_update") else None
        other = other or re.sub("^dio_scene_set_", "dio_scene_", name)
        is_fit = other != name and other in self.api.functions and self.forms.is_plain(struct)
        return other if is_fit else None

    def keyword_fields(self, struct: str) -> tuple[list[Field], str | None]:
        """Those of the struct, where a descriptor within it is replaced by its own."""
        fields = [each for each in self.forms.records[struct] if each.is_shown]
        for i, each in enumerate(fields):
            base = each.source.base
            if not each.source.pointers and base.endswith("_desc" if i else DESCRIPTORS):
                return fields[:i] + self.keyword_fields(base)[0] + fields[i + 1 :], each.name
        return fields, None

    def take_keywords(self, variable: Variable) -> str:
        struct, whole = variable.base, None
        fields, inner = self.keyword_fields(struct)
        found = {
            f.name: Argument(f.name, f"{f.form.takes} | None", "UNSET", f.comment) for f in fields
        }
        if struct in SETTINGS:
            whole = variable.name
            annotation = f"{self.forms.value(struct).takes} | None"
            self.leading_keywords.append(Argument(whole, annotation, "None"))
        self.leading_keywords += [found.pop(name) for name in rules.POSITIONAL.get(struct, [])]
        self.keywords += found.values()
        return f"c.Keywords(_{struct}, {whole!r}, {inner!r}, {self.getter(struct)!r})"

    def is_keywords(self, variable: Variable) -> bool:
        is_last_setting = variable.base in SETTINGS and variable is self.parameters[-1]
        is_settings = variable.base.endswith(DESCRIPTORS) or is_last_setting
        is_record = variable.base in self.forms.records and variable.base not in rules.WHOLE
        return is_settings and variable.const and is_record

    def shape_of(self, variable: Variable) -> str | None:
        key = f"{self.function.name}.{variable.name}"
        if key in rules.SHAPES or variable.base == "char" or variable.base.endswith("_arrays"):
            return rules.SHAPES.get(key)
        if variable.length:
            return str(variable.length)
        if variable.name == "out" and self.has("capacity"):
            return "capacity"
        is_list = variable.name.endswith("s") or variable.name == "out"
        return "count" if variable.pointers and is_list and self.has("count") else None

    def give(self, variable: Variable) -> str:
        shape = self.shape_of(variable)
        if shape:
            form = self.forms.array(variable, shape)
            self.results.append(form.gives)
            return f"c.ArrayOutput({form.kind})"
        if variable.name.endswith("s") and variable.name != "progress":
            raise Unbindable(f"the length of {variable.name} is unknown")
        is_text = variable.base == "char"
        form = self.forms.single(variable, "") if is_text else self.forms.value(variable.base)
        self.results.append(form.gives)
        return f"c.Output({form.kind}, {self.destroyer(variable.base)!r})"

    def destroyer(self, base: str) -> str | None:
        name = f"{base}_destroy"
        return name if base in self.forms.records and name in self.api.functions else None

    def count(self) -> str:
        """Where no array must be given, the count can be."""
        arrays = [each for each in self.parameters if each.const and self.shape_of(each) == "count"]
        if arrays:
            return 'c.Count("count", False)'
        if any(each.base.endswith("_arrays") for each in self.parameters):
            self.keywords.append(Argument("count", "Integer | None", "None"))
        else:
            self.arguments.append(Argument("count", "Integer"))
        return 'c.Count("count", True)'

    def role(self, variable: Variable) -> str:
        base, name, forms = variable.base, variable.name, self.forms
        is_owner = variable is self.parameters[0] and self.receiver not in (None, variable)
        is_written = bool(variable.pointers or variable.length) and not variable.const
        if base in self.api.opaque:
            if is_owner:
                return f"c.Owner(_{base})"
            return self.take(variable, forms.single(variable, ""))
        if base == "dio_error":
            return "c.ErrorOutput()"
        if base == "size_t" and name == "count":
            return "c.CountOutput()" if variable.pointers else self.count()
        if base == "size_t" and (name == "capacity" or name == "size"):
            return f'c.Count("{name}", False)'
        if base == "void" and variable.const and self.has("size"):
            return self.take(variable, Form('k.Bytes("size")', "bytes"))
        if f"{self.function.name}.{name}" in rules.ADDRESSES:
            return self.take(variable, forms.single(variable, self.function.name))
        is_changed = variable is self.receiver or f"{self.function.name}.{name}" in rules.CHANGED
        if is_written and base in forms.records and is_changed:
            self.take(variable, Form("", class_name(base)))
            return f'c.Changed("{"self" if variable is self.receiver else name}", _{base})'
        if is_written:
            return self.give(variable)
        if shape := self.shape_of(variable):
            return self.take(variable, forms.array(variable, shape), optional=shape == "joints()")
        if variable is not self.receiver and self.is_keywords(variable):
            return self.take_keywords(variable)
        return self.take(variable, forms.single(variable, self.function.name))

    def result(self) -> tuple[str, str]:
        """How the C result is used, and the annotation of what the method returns."""
        result, comment = self.function.result, self.function.comment
        outputs = ", ".join(self.results)
        outputs = f"tuple[{outputs}]" if len(self.results) > 1 else outputs or "None"
        if result.base == "void" and not result.pointers:
            return "c.Nothing()", outputs
        is_answer = re.search("_exists$|_is_", self.function.name) or (
            "False, with no error" in comment and not self.results
        )
        if result.base == "bool" and not is_answer:
            optional = bool(self.results) and "False" in comment
            return f"c.Success({optional})", outputs + " | None" * optional
        if result.base in NUMBERS and self.results:
            return "c.Written()", outputs
        if "c.CountOutput()" in self.roles:
            form = self.forms.array(result, "count")
        else:
            form = self.forms.single(result, self.function.name)
        says_null = re.search(r"or null|Otherwise null|[Nn]ull (if|after)", comment)
        optional = bool(form.nullable and says_null) and form.gives != "View"
        kind = f"c.Result({form.kind}, {self.destroyer(result.base)!r})"
        return kind, form.gives + " | None" * optional

    def settle_arguments(self) -> None:
        required = [i for i, each in enumerate(self.arguments) if each.default is None]
        for each in self.arguments[: max(required, default=0)]:
            each.default = None
        if self.leading_keywords and not required:  # so that clip comes before speeds in play
            self.keywords, self.arguments = self.arguments + self.keywords, []
        self.arguments += self.leading_keywords
        names = [each.name for each in self.arguments + self.keywords]
        if len(set(names)) < len(names):
            raise Unbindable("two of its arguments have one name")
