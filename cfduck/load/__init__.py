"""Reads logs and catalogues into `events`, `users`, `items`, `labels` and `left_out`, and derives interactions."""

from cfduck.config.reading import Reading, Source, input_paths
from cfduck.load.interactions import keep_interactions
from cfduck.load.loader import Earlier, Loaded, load
from cfduck.load.precedent import Precedent

__all__ = ["Earlier", "Loaded", "Precedent", "Reading", "Source", "input_paths", "keep_interactions", "load"]
