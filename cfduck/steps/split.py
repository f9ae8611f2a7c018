"""Divides the events into what a test learns from and what it must find."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from cfduck.config.settings import Holdout
from cfduck.errors import CfduckError
from cfduck.load import keep_interactions
from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.steps.prepare import read_calendar

PERIODS = 3
HORIZON_DAYS = 28
# A short log gets shorter periods, so that the first still has this many horizons to learn from.
HORIZONS_TO_LEARN = 2
# Half of them choose, and an interval needs 30.
FEWEST_TO_DIVIDE = 60


@dataclass(frozen=True)
class Period:
    """`known` sees the earlier events, their `interactions`, and what is `held_out`."""

    scope: Scope
    known: Scope
    counts: Row


@dataclass(frozen=True)
class Split:
    words: str
    latest: Period
    horizon: timedelta | None = None
    periods: int = 1

    def earlier_periods(self, root: Scope) -> Iterator[Period]:
        """Each is made when it is asked for, and freed after."""
        start = self.latest.scope.parameters["period_start"]
        for back in range(1, self.periods):
            assert self.horizon
            period = _calendar_period(root, self.periods - back, start - back * self.horizon, self.horizon)
            with period.scope:
                if period.counts["training_rows"]:
                    yield period


def check_one_split(holdout: Holdout, has_test: bool) -> None:
    given = {"--test": has_test, "--last": holdout.last, "--cut": holdout.cut, "--share": holdout.share}
    given["--horizon" if holdout.horizon else "--backtest"] = holdout.horizon or holdout.backtest
    flags = [flag for flag, value in given.items() if value]
    if len(flags) > 1:
        raise CfduckError(f"{flags[0]} and {flags[1]} are two ways to hold rows out. Give one of them.")


def split(root: Scope, holdout: Holdout, has_test: bool) -> Split:
    is_plain = has_test or holdout.cut or holdout.share or holdout.last
    found = None if is_plain or not root.parameters["by_time"] else _backtest(root, holdout)
    if found:
        return found
    held = _holdout(root, holdout, has_test)
    if root.parameters["by_time"] and not is_plain:
        return replace(held, words=f"{held.words} (the log is too short for a backtest, or too few users return)")
    return held


def _backtest(root: Scope, holdout: Holdout) -> Split | None:
    """The last periods of the calendar, unless too few users return in them and nobody asked for them."""
    with root.child("calendar") as everything:
        calendar = everything.bind(selected_events="all_events").row("calendar")
    end = datetime.combine(calendar["latest"].date() + timedelta(1), datetime.min.time())
    periods = holdout.backtest or PERIODS
    room = (end - calendar["earliest"]).days // (periods + HORIZONS_TO_LEARN)
    days = holdout.horizon or max(1, min(HORIZON_DAYS, room))
    is_asked = holdout.backtest or holdout.horizon
    if not (room or is_asked):
        return None
    horizon = timedelta(days)
    # No period can start before the log does.
    periods = max(1, min(periods, (end - calendar["earliest"] - timedelta(microseconds=1)) // horizon))
    latest = _calendar_period(root, periods, end - horizon, horizon)
    if latest.counts["returning_users"] >= (1 if is_asked else FEWEST_TO_DIVIDE):
        spans = f"{periods} periods of {days:g} days" if periods > 1 else f"{days:g} days"
        return Split(f"the last {spans}, each predicted from the events before it", latest, horizon, periods)
    if is_asked:
        raise CfduckError(
            f"No user with an earlier history has anything to find in the last {days:g} days. "
            "Give another --horizon, or hold rows out with --last."
        )
    latest.scope.close()
    return None


def _calendar_period(root: Scope, number: int, start: datetime, horizon: timedelta) -> Period:
    scope = root.child(f"period{number}", period_start=start, period_end=start + horizon, is_backtest=True)
    return _period(scope.bind(divided_events="by_period"))


def _holdout(root: Scope, holdout: Holdout, has_test: bool) -> Split:
    scope = root.child("holdout", period_start=holdout.cut, period_end=None, is_backtest=False)
    is_ordered = root.parameters["has_time"] or root.parameters["has_position"]
    if root.parameters["repeats"] and (holdout.share or not (is_ordered or has_test)):
        raise CfduckError(
            "--repeats cannot be tested on random rows, since they hide every repeat of a pair. "
            "Give times or positions and no --share, or give --test."
        )
    way_out = "Choose another split"
    if has_test:
        words, divided = "the rows of the test file", "by_file"
    elif holdout.cut:
        words, divided = f"everything from {holdout.cut} UTC on", "by_period"
    elif holdout.share:
        words, divided = f"a random {holdout.share * 100:g}% of the interactions", "by_share"
    else:
        last, divided = holdout.last or 1, "by_latest"
        rows = "interaction" if last == 1 else f"{last} interactions"
        words = f"each user's latest {rows}" if is_ordered else f"each user's {rows}, drawn at random"
        words += ", with any others of that moment" if is_ordered else ""
        scope.keep("boundaries", last_n=last)
        if root.parameters["has_time"]:
            way_out += ", or try --time none if each user's rows share one time"
    period = _period(scope.set(share=holdout.share).bind(divided_events=divided))
    if not period.counts["training_rows"]:
        raise CfduckError(f"Holding out {words} leaves nothing to learn from. {way_out}.")
    if not period.counts["returning_users"]:
        raise CfduckError(
            f"Holding out {words} leaves nothing to test on: no user has a new item to find there. {way_out}."
        )
    return Split(words, period)


def _period(scope: Scope) -> Period:
    known = scope.child("known").bind(selected_events="known_events")
    keep_interactions(known)
    read_calendar(known)
    with scope.child("later") as later:
        keep_interactions(later.bind(selected_events="later_events"))
        known.bind(later_interactions=later.table("interactions")).keep("later_choices")
    known.keep("testable")
    return Period(scope, known, known.row("split_counts"))
