"""A YAML file as people type it."""

import re
from pathlib import Path
from typing import Any

import yaml

from ici_assets.errors import Refusal
from ici_assets.files import limits
from ici_assets.files.text import open_text, reading


class _TextLoader(yaml.SafeLoader):
    """Leaves NO, on and 007 as text, and refuses a repeated key, where YAML keeps the last."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, form) for tag, form in forms if tag.endswith((":null", ":merge"))]
        for first, forms in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for name, _ in node.value:
            if not isinstance(name.value, str) or name.value in seen:
                raise yaml.MarkedYAMLError(None, None, "a key is repeated", name.start_mark)
            seen.add(name.value)
        return node


def read_yaml(path: Path, source: str) -> Any:
    """Every value is text or None: the model that checks it gives it its type."""
    with reading(source), open_text(path, source) as stream:
        text = stream.read(limits.CONFIG_BYTES + 1)
    limits.within(source, len(text), limits.CONFIG_BYTES, "characters")
    spaced = re.sub(r"(?<=\S)[ \t]*\t|\N{NO-BREAK SPACE}", " ", text)
    try:
        return yaml.load(spaced, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        fix = " Indent with spaces." if r"'\t'" in f"{error.problem}" else ""
        raise Refusal(f"{source}: {line}it is not valid YAML: {error.problem}.{fix}") from error
    except yaml.YAMLError as error:
        raise Refusal(f"{source}: it is not valid YAML: {error}") from error
