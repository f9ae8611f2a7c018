"""Refuses ratings that would silently turn likes into dislikes, since the scale is taken from the ratings."""

from cfduck.errors import CfduckError
from cfduck.load.staging import Inputs
from cfduck.notes import Note
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope

USUAL_TOPS = (5, 10, 100)
FEWEST_MARKERS = 3


def check_ratings(scope: Scope, inputs: Inputs, scale: tuple[float, float] | None) -> None:
    shape = scope.row("rating_shape")
    for end in "high", "low":
        fault = _fault(shape, end, scale)
        table = inputs.parts.get(shape[f"{end}_part"])
        # A rating that only the stored events have was accepted when it came.
        if fault and table:
            raise table.refusal("rating", f"{shape[end]:.15g}", fault)
        if fault and scale:
            raise CfduckError(f"A stored rating of {shape[end]:g} {fault}")


def describe_dislikes(scope: Scope, scale: tuple[float, float] | None) -> list[Note]:
    """A note on the scope's interactions that count against an item, since the scale may not be the one meant."""
    found = scope.row("dislike_count", rating_scale=scale)
    if not found["dislikes"]:
        return []
    note = Note(
        f"{found['dislikes']:,} of {found['interactions']:,} interactions are rated below the middle of the scale "
        f"{found['low']:g} to {found['high']:g}, and count as seen but not liked. --rating-scale or --rating none "
        "changes that."
    )
    return [note]


def _fault(shape: Row, end: str, scale: tuple[float, float] | None) -> str | None:
    if scale:
        is_outside = not scale[0] <= shape[end] <= scale[1]
        return "is outside the --rating-scale. Mend it, widen the scale, or give --unrated." if is_outside else None
    if end == "high" and _is_stray_top(shape):
        return (
            "is far above the other ratings, which it would turn into dislikes. Mend it. If the column holds counts, "
            "give it to --count, with --rating none. If that is the top of the scale, fit with --rating-scale."
        )
    if end == "high" and any((shape["stored_high"] or top + 1) <= top < shape["high"] for top in USUAL_TOPS):
        return (
            f"is beyond the scale of the stored ratings, which go up to {shape['stored_high']:g}. Mend it, or use "
            "cfduck fit on all the logs."
        )
    if end == "low" and _is_marker(shape):
        return (
            f"may mean 'not rated'. If so, give --unrated={shape['low']:g}. If it is a true rating, fit with "
            f"--rating-scale={shape['low']:g},{shape['high']:g}."
        )
    return None


def _is_stray_top(shape: Row) -> bool:
    low, second, high, ratings = shape["low"], shape["second_highest"], shape["high"], shape["ratings"]
    if high <= USUAL_TOPS[0] or second is None:
        return False
    is_rare = any(0 < shape[f"over_{top}"] <= ratings / 100 and low < top for top in USUAL_TOPS)
    is_alone = shape["over_5"] == 1 and ratings > 3
    is_far = second > low and high - second > 3 * (second - low)
    is_tail = shape["bottom_fifth"] >= 0.75 * ratings
    if high <= USUAL_TOPS[1]:
        return is_rare
    # A scale whose top is merely seldom reached has ratings all the way up.
    is_lopsided = shape["dislikes"] >= 0.9 * ratings
    return bool((is_rare and is_lopsided) or is_alone or is_tail or (is_far and high != USUAL_TOPS[2]))


def _is_marker(shape: Row) -> bool:
    low, second, high = shape["low"], shape["second_lowest"], shape["high"]
    if second is None or high < 3:
        return False
    if low < 0:
        return bool(second >= 0 and low != -high)
    zeros = shape["lowest_ratings"]
    return bool(low == 0 and zeros >= FEWEST_MARKERS and zeros > shape["dislikes"] - zeros and second >= 0.5)
