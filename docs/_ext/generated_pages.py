"""A Sphinx extension that writes ``_generated`` from the library before each build."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from api_pages import MODULES, api_page
from preset_pages import preset_page
from rule_reference import rule_reference
from sphinx.application import Sphinx

from cardrules.presets import PRESETS


def write_pages(app: Sphinx) -> None:
    folder = Path(app.srcdir) / "_generated"
    pages = {folder / "rule-reference.md": rule_reference()}
    with ProcessPoolExecutor() as pool:  # Each page prices its game.
        texts = pool.map(preset_page, PRESETS)
        pages |= {folder / "presets" / f"{key}.md": next(texts) for key in PRESETS}
    pages |= {folder / "api" / f"{module}.rst": api_page(module) for module in MODULES}
    for stale in {path for path in folder.rglob("*") if path.is_file()} - pages.keys():
        stale.unlink()
    for path, text in pages.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", write_pages)
    return {"parallel_read_safe": True}
