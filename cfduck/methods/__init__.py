"""The methods that make lists. Each module here is one, and names the SQL files that give its weights and votes."""

from importlib import import_module
from pkgutil import iter_modules

from cfduck.methods._method import Method

_FOUND = [import_module(f"{__name__}.{one.name}").METHOD for one in iter_modules(__path__) if one.name[0] != "_"]
METHODS: dict[str, Method] = {one.name: one for one in sorted(_FOUND, key=lambda one: (one.place, one.name))}

__all__ = ["METHODS", "Method"]
