"""Build with ``sphinx-build -W docs docs/_build``. Nothing here uses the network."""

import sys
from importlib.metadata import version as installed_version
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "cardrules"
release = installed_version(project)

extensions = ["myst_parser", "sphinx.ext.autodoc", "api_pages"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

add_module_names = False
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = False
