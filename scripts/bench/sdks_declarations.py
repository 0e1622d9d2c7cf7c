"""Reads as much of TypeScript's declarations as it takes to judge a model's fields."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import NamedTuple


class Field(NamedTuple):
    type: str
    is_required: bool


def split(text: str, joint: str) -> list[str]:
    """At each joint that is outside brackets and quotes, up to the bracket that closes the text."""
    parts, depth = [""], 0
    for match in re.finditer(r""""[^"\n]*"|'[^'\n]*'|=>|\w+|.""", text, re.S):
        token = match[0]
        depth += (token in ("{", "(", "<", "[")) - (token in ("}", ")", ">", "]"))
        if depth < 0:
            break
        if token == joint and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


class Declarations:
    def __init__(self, path: Path) -> None:
        self.text = re.sub(r"^\s*/\*\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.S | re.M)
        heads = re.finditer(r"\b(?:type (\w+) =\s*|(?:interface|enum) (\w+)[^{\n]*)", self.text)
        self.starts = {head[1] or head[2]: head.end() for head in reversed(list(heads))}

    def alternatives(self, type_: str) -> list[str]:
        """Of a union, with its aliases followed."""
        found = []
        for part in split(type_, "|"):
            start = self.starts.get(part)
            if start is None or self.text[start] == "{":
                found.append(part)
            else:
                found += self.alternatives(self.text[start:self.text.index(";", start)])
        return found

    def literals(self, type_: str) -> list[object]:
        words = [word for word in self.alternatives(type_) if re.fullmatch(r"""["'].*["']|[\d.]+""", word)]
        return [json.loads(word.replace("'", '"')) for word in words]

    def fields(self, type_: str) -> dict[str, Field]:
        """Of the first alternative that has any."""
        for name in self.alternatives(type_):
            if name in self.starts:
                members = [member.split(":", 1) for member in split(self.text[self.starts[name] + 1:], ";")]
                return {key.strip('"?'): Field(value.strip(), not key.endswith("?")) for key, value in members}
        return {}

    def type_at(self, type_: str, path: str) -> str | None:
        """Follows a path such as "images[].url" or "loras[0].path"."""
        for step in re.findall(r"\[\d?\]|\w+", path):
            if step.startswith("["):
                items = [word[len("Array<"):-1] for word in self.alternatives(type_) if word.startswith("Array<")]
            else:
                items = [field.type for key, field in self.fields(type_).items() if key == step]
            if not items:
                return None
            type_ = items[0]
        return type_
