"""Reading the release's records, and describing the product in the same terms."""

import inspect
import json
import shutil
from collections import defaultdict
from pathlib import Path

RECORDS = Path(__file__).parent / "0.1.0"
FROZEN = Path(__file__).parents[1] / "fixtures" / "format-1"

JSON_TYPES = {
    dict: "object",
    list: "list",
    str: "text",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


def released(name):
    return json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))


def frozen_copy(name, folder):
    return shutil.copytree(FROZEN / name, folder / name)


def field_types(value):
    """Map the path of each field, such as `files[].pages`, to the types that it takes."""
    found = defaultdict(set)

    def visit(part, path):
        found[path].add(JSON_TYPES[type(part)])
        if isinstance(part, dict):
            for name, inner in part.items():
                visit(inner, f"{path}.{name}" if path else name)
        elif isinstance(part, list):
            for inner in part:
                visit(inner, f"{path}[]")

    visit(value, "")
    return {path: sorted(types) for path, types in found.items() if path}


def broken_fields(promised, value):
    """List the promised fields that the value lacks, or holds with another type."""
    found, broken = field_types(value), []
    for path, types in promised.items():
        before, now = set(types) - {"null"}, set(found.get(path, ())) - {"null"}
        allowed = before | {"integer"} if "number" in before else before
        if path not in found:
            broken.append(f"{path} is missing")
        elif before and not (now and now <= allowed):
            broken.append(f"{path} was {' or '.join(types)}, and is {' or '.join(found[path])}")
    return broken


def describe_parameters(command):
    """Describe a command's flags by their long names, and its arguments by their positions."""
    described, position = {}, 0
    for parameter in command.params:
        is_argument = parameter.param_type_name == "argument"
        position += is_argument
        default = parameter.default
        described[f"argument {position}" if is_argument else max(parameter.opts, key=len)] = {
            "spellings": [] if is_argument else [*parameter.opts, *parameter.secondary_opts],
            "type": parameter.type.name,
            "takes_value": not getattr(parameter, "is_flag", False),
            "repeatable": parameter.multiple or parameter.nargs == -1,
            "required": parameter.required,
            "default": str(default) if isinstance(default, Path | str) else default,
            "choices": [str(choice) for choice in getattr(parameter.type, "choices", ())],
            "min": getattr(parameter.type, "min", None),
            "max": getattr(parameter.type, "max", None),
        }
    return described


def describe_signature(function):
    """Give each argument's name, kind and default. A default that is a function is private, and so is not named."""
    described = []
    for parameter in inspect.signature(function).parameters.values():
        argument = {"name": parameter.name, "kind": parameter.kind.description}
        if parameter.default is not parameter.empty:
            argument["default"] = "a function" if callable(parameter.default) else repr(parameter.default)
        described.append(argument)
    return described
