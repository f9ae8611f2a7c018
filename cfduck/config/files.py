"""--config: a command's options from a TOML file."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from cfduck.config.options import Options, expanded
from cfduck.errors import CfduckError
from cfduck.text import shown

# The options whose values these stand for are paths, and are taken from the file's own folder.
PATHS = ("PATH", "FOLDER", "FILE", "LOG", "CATALOGUE", "NAME=FILE")


def configured(
    command: str, groups: Mapping[str, Iterable[type[Options]]], options: Mapping[str, Any]
) -> dict[str, Any]:
    """`options`, and for each that is not given the value in the file that their `config` names, if any."""
    rest = {name: value for name, value in options.items() if name != "config"}
    if options.get("config") is None:
        return rest
    path = expanded(options["config"])
    document, declared = _read(path), {one.name: one for group in groups[command] for one in fields(group)}
    sections = {name: document.pop(name) for name in groups if isinstance(document.get(name), dict)}
    found = {}
    for key, value in [*document.items(), *sections.get(command, {}).items()]:
        name = key.removeprefix("--").replace("-", "_")
        if name not in declared:
            raise CfduckError(
                f"{path.name!r} has the key {shown(key)}, which is no option of {command}. Mend it, or move it under "
                "the command that takes it, as in [run]."
            )
        found[name] = _value(path, key, value, declared[name])
    return found | {name: value for name, value in rest.items() if value is not None or name not in found}


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CfduckError(f"Cannot read {str(path)!r}: {error.strerror}. Check --config.") from None
    except ValueError as error:
        raise CfduckError(f"{path.name!r} is not TOML in UTF-8: {error}. Write lines such as: top = 10") from None


def _value(path: Path, key: str, value: Any, declared: "Field[Any]") -> Any:
    metavar = declared.metadata["metavar"]
    if isinstance(value, bool) == bool(metavar):
        raise CfduckError(f"{path.name!r}: {key} takes {metavar or 'true or false'}, not {value!r}.")
    if metavar not in PATHS:
        return value
    try:
        return _placed(path.parent, declared.metadata["parse"](value) if "=" in metavar else value)
    except (ValueError, TypeError) as error:
        raise CfduckError(f"{path.name!r}: {key} cannot be {value!r}: {error}.") from None


def _placed(folder: Path, value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _placed(folder, one) for name, one in value.items()}
    if isinstance(value, list):
        return [_placed(folder, one) for one in value]
    return folder / expanded(str(value))
