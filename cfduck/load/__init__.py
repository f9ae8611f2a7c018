"""Reads logs and catalogues into `users`, `items`, `labels`, `interactions`, `known` and `left_out`."""

from cfduck.config.reading import Reading, Source, input_paths
from cfduck.load.loader import Loaded, load

__all__ = ["Loaded", "Reading", "Source", "input_paths", "load"]


def keep_interactions(scope):
    p = scope.parameters
    constants = {"value": "NULL::DOUBLE", "rejected": "FALSE"}
    constants |= {} if p["has_time"] else {"first_time": "NULL::TIMESTAMP", "last_time": "NULL::TIMESTAMP"}
    constants |= {} if p["has_position"] else {"last_position": "NULL::DOUBLE"}
    constants |= {} if p["has_rating"] else {"rating": "NULL::DOUBLE", "rating_time": "NULL::TIMESTAMP"}
    return scope.keep("interactions", constants)
