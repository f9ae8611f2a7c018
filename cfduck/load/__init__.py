"""Reads logs and catalogues into `users`, `items`, `labels`, `interactions`, `known` and `left_out`."""

from cfduck.config.reading import Reading, Source, input_paths
from cfduck.load.loader import Loaded, load

__all__ = ["Loaded", "Reading", "Source", "input_paths", "load"]
