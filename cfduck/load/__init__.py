"""Reads logs and catalogues into `users`, `items`, `labels`, `interactions`, `known` and `left_out`."""

from cfduck.load.loader import Loaded, load
from cfduck.load.reading import Reading, Source, input_paths

__all__ = ["Loaded", "Reading", "Source", "input_paths", "load"]
