"""A sheet as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from cardrules._par.plots import as_svg
from cardrules._par.sections import Grid, Layout, Section
from cardrules.analysis._chart.display import as_html

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_page(sheet: Layout) -> str:
    name = escape(sheet.name)
    tiles = (_tile(*figure) for figure in sheet.headline)
    sections = list(map(_section, sheet.sections))
    sections.append(_titled("Rules", f"<div class=rules>{''.join(_rules(sheet.rules_card))}</div>"))
    if sheet.chart:
        sections.append(_titled("Basic strategy", as_html(sheet.chart)))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{name}: par sheet</title>",
            f"<style>\n{files(__package__).joinpath('page.css').read_text('utf-8')}</style>",
            f"</head>\n<body>\n<header><p class=kind>Par sheet</p><h1>{name}</h1>",
            f"<dl>{''.join(tiles)}</dl><p>{escape(sheet.assumptions)}</p></header>",
            *sections,
            "<footer>Worked out by cardrules.</footer>\n</body>\n</html>\n",
        ]
    )


def _tile(label: str, figure: str, method: str) -> str:
    value, sign, error = figure.partition("±")
    small = f"{sign}{error}, {method}" if error else method
    return f"<div><dt>{escape(label)}</dt><dd>{value}</dd><dd class=method>{small}</dd></div>"


def _titled(title: str, body: str) -> str:
    return f"<section>\n<h2>{escape(title)}</h2>\n{body}\n</section>"


def _section(section: Section) -> str:
    remarks = "".join(f"<p>{escape(remark)}</p>" for remark in section.remarks)
    plots = "".join(
        f"<figure><figcaption>{escape(plot.title)}"
        f"{', on a logarithmic scale' * plot.logarithmic}</figcaption>{as_svg(plot)}</figure>"
        for plot in section.plots
    )
    if not section.grid:
        return _titled(section.title, remarks)
    table = f"<div class=figures>{_table(section.grid)}</div>"
    aside = f"<div class=aside>{remarks}<div class=plots>{plots}</div></div>"
    return _titled(section.title, f"<div class=beside>{table}{aside}</div>")


def _table(grid: Grid) -> str:
    classes = ["words" if side == "<" else "number" for side in grid.alignment]
    if classes[-1] == "words":
        classes[-1] = "method"

    def row(tag: str, cells: Iterable[str]) -> str:
        paired = zip(cells, classes, strict=True)
        tagged = (f"<{tag} class={name}>{escape(text)}</{tag}>" for text, name in paired)
        return f"<tr>{''.join(tagged)}</tr>\n"

    head = f"<thead>{row('th', grid.headings)}</thead>" if grid.headings else ""
    body = "".join(row("td", cells) for cells in grid.rows)
    return f"<table>{head}<tbody>\n{body}</tbody></table>"


def _rules(card: str) -> Iterator[str]:
    """Lay out the rules card, which is the game's name and then titled lists."""
    for block in card.split("\n\n")[1:]:
        title, *sentences = (escape(" ".join(part.split())) for part in block.split("\n- "))
        items = "".join(f"<li>{sentence}</li>" for sentence in sentences)
        yield f"<div><h3>{title}</h3><ul>{items}</ul></div>\n"
