"""One value as TOML, on one line."""

import json
import re

from cardrules._values.wording import UNSAFE_CHARACTERS


def inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    text = json.dumps(value, ensure_ascii=False)  # These scalars are spelt alike in both formats.
    return re.sub(UNSAFE_CHARACTERS, lambda found: f"\\u{ord(found[0]):04x}", text)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)
