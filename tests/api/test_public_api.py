"""Every public name and signature is promised for good.

A line of public_api.txt may be added, or gain an optional argument; none may go.
To record additions: python -m tests.api.test_public_api > tests/api/public_api.txt
"""

import enum
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import attrs

import cardrules
from cardrules import Shoe, Table, View

MADE_ONLY_BY_THE_LIBRARY = (Shoe, Table, View)


def signature_of(function):
    """Names, kinds and which are optional. Annotations print differently across Pythons."""
    parameters = [
        parameter.replace(annotation=parameter.empty, default=default_of(parameter))
        for parameter in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def default_of(parameter):
    plain = parameter.default is None or type(parameter.default) in (bool, int, float, str)
    return parameter.default if plain or parameter.default is parameter.empty else ...


def lines_of_class(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cardrules")]
    built_by_users = cls not in MADE_ONLY_BY_THE_LIBRARY and any(
        "__init__" in vars(c) for c in ours
    )
    bases = [base.__name__ for base in ours[1:]]
    yield name + (signature_of(cls) if built_by_users else "") + "".join(f" < {b}" for b in bases)
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{key} = {member.value!r}" for key, member in cls.__members__.items())
    members = {key: value for key, value in vars(cls).items() if type(value) is not cls}
    members |= dict.fromkeys(attrs.fields_dict(cls) if attrs.has(cls) else ())
    for key in sorted(key for key in members if not key.startswith("_")):
        is_method = isinstance(members[key], classmethod | staticmethod) or inspect.isfunction(
            members[key]
        )
        if key not in getattr(cls, "__members__", ()):
            yield f"{name}.{key}{signature_of(getattr(cls, key)) if is_method else ''}"


def public_api():
    inner = [found.name for found in pkgutil.iter_modules(cardrules.__path__)]
    for path in ["cardrules", *(f"cardrules.{name}" for name in inner if name[0] != "_")]:
        module = import_module(path)
        for key in sorted(module.__all__):
            name, value = f"{path}.{key}", getattr(module, key)
            if inspect.isclass(value):
                yield from lines_of_class(name, value)
            else:
                yield name + (signature_of(value) if inspect.isfunction(value) else "")


def test_the_public_api_is_as_recorded():
    recorded = Path(__file__).with_name("public_api.txt").read_text(encoding="utf-8")
    assert list(public_api()) == recorded.splitlines()


if __name__ == "__main__":
    print(*public_api(), sep="\n")
