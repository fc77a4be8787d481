"""Writing the well-known chart by the habits of public charts, in any mixture."""

import csv
import io

from tests.analysis.chart.printed import CSV

(_, *COLUMNS), *_LINES = (line.split(",") for line in CSV.splitlines())
ROWS = [(*label.split(), cells) for label, *cells in _LINES]


def by_cards(joint, ten="10"):
    def label(kind, value):
        if kind == "pair":
            return joint.join([value.replace("10", ten)] * 2)
        if kind == "soft":
            return "soft 12" if value == "12" else f"A{joint}{int(value) - 11}"
        return value

    return label


LABELS = {
    "ours": lambda kind, value: f"{kind} {value}",
    "run together": lambda kind, value: f"{kind.title()}{value}",
    "letter first": lambda kind, value: f"{kind[0].upper()}{value}",
    "letter last": lambda kind, value: f"{value}{'' if kind == 'hard' else 's'}",
    "cards": by_cards("", ten="T"),
    "digits": by_cards(""),
    "comma": by_cards(","),
    "dash": by_cards("-"),
    "sections": lambda kind, value: value,
}
PLAYS = {
    "ours": {},
    "bare": {"Dh": "D", "Ds": "D", "Rh": "R"},
    "Sr": {"Rh": "Sr", "P": "SP"},
    "slash": {"Dh": "D/H", "Ds": "D/S", "Rh": "R/H"},
    "fallback first": {"Dh": "H/D", "Ds": "S/D", "Rh": "H/R"},
    "words": {"H": "Hit", "S": "Stay", "Dh": "double down/hit", "Ds": "Double / Stand"}
    | {"P": "split", "Rh": "surrender"},
    "encyclopaedia": {"Rh": "Uh", "P": "SP"},
}
HEADINGS = {
    "ours": {},
    "numbers": {"A": ["11"]},
    "courts": {"10": ["10", "J", "Q", "K"]},
    "words": {"2": ["Two"], "10": ["Ten", "Jack", "Queen", "King"], "A": ["Ace"]},
    "merged": {"10": ["T/J/Q/K"], "A": ["A/11"]},
}
ROW_SETS = {
    "all": ROWS,
    "usual": [
        row for row in ROWS if row[:2] not in {("hard", "4"), ("hard", "20"), ("soft", "12")}
    ],
    "spare": [("hard", "3", ["H"] * 10), ("hard", "21", ["S"] * 10), *ROWS],
    "descending": ROWS[::-1],
}
NOTES = {
    "none": ([], []),
    "title": ([["Six decks, dealer stands on soft 17"], []], []),
    "key below": ([], [[], ["H", "Hit"], ["P", "Split"], ["6", "decks"], ["Source: page 12"]]),
    "key above": ([["S", "Stand"], ["P", "Split"]], []),
}
HABITS = {
    "labels": LABELS,
    "plays": PLAYS,
    "headings": HEADINGS,
    "rows": ROW_SETS,
    "notes": NOTES,
    "shape": ["across", "down"],
    "delimiter": [",", ";", "\t", "unquoted", "spaces", "markdown"],
}


def published(labels, plays, headings, rows, notes, shape, delimiter):
    heads = [(at, h) for at, up in enumerate(COLUMNS) for h in HEADINGS[headings].get(up, [up])]
    above, below = NOTES[notes]
    header = ["Dealer", "Action"] if shape == "down" else [heading for _, heading in heads]
    lines, section = [*above, ["Player", *header]], None
    for kind, value, cells in ROW_SETS[rows]:
        if labels == "sections" and kind != section:
            lines.append([f"{kind.title()} hands"])
        label, section = LABELS[labels](kind, value), kind
        texts = [(heading, PLAYS[plays].get(cells[at], cells[at])) for at, heading in heads]
        if shape == "down":
            lines += [[label, *cell] for cell in texts]
        else:
            lines.append([label, *(text for _, text in texts)])
    return _joined(lines + below, delimiter)


def _joined(lines, delimiter):
    forms = {"unquoted": ("", ",", ""), "spaces": ("", "  ", ""), "markdown": ("| ", " | ", " |")}
    if delimiter in forms:
        start, joint, end = forms[delimiter]
        return "".join(f"{start}{joint.join(line)}{end}\n" for line in lines)
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(lines)
    return out.getvalue()
