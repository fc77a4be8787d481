"""A Sphinx extension that writes an API page for each public module, from its ``__all__``."""

import inspect
import pkgutil
import shutil
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import UnionType

import attrs
from sphinx.application import Sphinx

import cardrules
from cardrules.baccarat import BaccaratRules

MODULES = ["cardrules"] + [
    f"cardrules.{module.name}"
    for module in pkgutil.iter_modules(cardrules.__path__)
    if not module.name.startswith("_")
]

CONTENTS = """
```{toctree}
:glob:
:maxdepth: 1

_generated/api/*
```
"""


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_pages)
    app.connect("source-read", list_pages)
    return {"parallel_read_safe": True}


def write_pages(app: Sphinx) -> None:
    folder = Path(app.srcdir) / "_generated"
    if folder.exists():
        shutil.rmtree(folder)
    (folder / "api").mkdir(parents=True)
    for module in MODULES:
        (folder / "api" / f"{module}.rst").write_text(api_page(module), encoding="utf-8")


def list_pages(app: Sphinx, page: str, source: list[str]) -> None:
    """Add the links to ``api.md`` as it is built, since in the repository they would be dead."""
    if page == "api":
        source[0] += CONTENTS


def api_page(module_name: str) -> str:
    module = import_module(module_name)
    public = {name: getattr(module, name) for name in module.__all__}
    sections: dict[str, list[str]] = {"Functions": [], "Classes": [], "Errors": [], "Values": []}
    for name, value in public.items():
        if inspect.isclass(value):
            section = "Errors" if issubclass(value, BaseException) else "Classes"
            sections[section].append(_class_entry(name, value))
        elif inspect.isfunction(value):
            sections["Functions"].append(f".. autofunction:: {name}")
        elif not inspect.ismodule(value):
            sections["Values"].append(f".. py:data:: {name}\n\n   {_summary(value)}")
    parts = [_heading(module_name, "="), f".. automodule:: {module_name}"]
    for title, entries in sections.items():
        if entries:
            parts += [_heading(title, "-"), *entries]
    return "\n\n".join(parts) + "\n"


def _heading(title: str, rule: str) -> str:
    return f"{title}\n{rule * len(title)}"


def _class_entry(name: str, cls: type) -> str:
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    if any("about" in field.metadata for field in fields):
        return (
            f".. autoclass:: {name}(**fields)\n   :members:\n\n"
            "   Its fields are in the :doc:`/reference/rules`."
        )
    # A class with private fields is made by the library, so its constructor is not shown.
    signature = "()" if any(field.init and field.name.startswith("_") for field in fields) else ""
    return f".. autoclass:: {name}{signature}\n   :members:\n   :undoc-members:"


def _summary(value: object) -> str:
    if isinstance(value, cardrules.TableRules | BaccaratRules):
        return f"The rules of {value.name}. See :doc:`/reference/games`."
    if isinstance(value, Mapping):
        return "A mapping with the keys " + ", ".join(f"``{key}``" for key in value) + "."
    if isinstance(value, UnionType):
        return " | ".join(f"``{member.__name__}``" for member in value.__args__)
    return f"``{value!r}``"
