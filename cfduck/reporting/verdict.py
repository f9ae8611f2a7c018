"""The verdict in plain words, for the report and the terminal alike."""

import json

from cfduck.config.settings import PERSONAL
from cfduck.reporting.formats import count, counted, days, family_name, method_name, percent, signed_points, times
from cfduck.reporting.sections import Figures, read_figures, section
from cfduck.runtime.engine import Engine, Row

HEADLINES = {
    "gain": "Personal lists beat {rival}",
    "loss": "Personal lists did worse than {rival}",
    "no evidence of a gain": "Personal lists show no evidence of a gain over {rival}",
    "too few users": "There are too few {user}s to compare personal lists with {rival}",
}
CERTAINTIES = {
    "gain": "The lead is more than chance explains",
    "loss": "The shortfall is more than chance explains",
    "no evidence of a gain": "The difference is within chance",
    "too few users": "So few {user}s prove nothing either way",
}
STORED = {
    "nothing": "No lists are stored.",
    "rival": "The stored lists are {stored}, because no method beat that when the setting was chosen.",
    "asked": "The stored lists are {stored}, as asked.",
    "another": "The stored lists come from another setting, which this test does not judge.",
    "judged": "The stored lists are the personal ones.",
}
# A log with one of these columns is a shop's.
SHOP_ROLES = {"quantity", "value", "order"}


def verdict_text(engine: Engine, database: str) -> str:
    """What the test of the engine's current database found, and whose lists are stored."""
    words = Wording(read_figures(engine, map(section, ("run", "verdict", "contenders"))))
    if not words.verdict:
        return f"{words.headline}."
    sentences = f"{words.headline}.", words.finding, words.periods, words.interval, words.unserved, words.stored
    switch = words.to_store and f"To store {words.favoured}: cfduck rerun {database} --store {words.to_store}"
    return " ".join(filter(None, (*sentences, switch)))


class Wording:
    """The nouns that suit the log, and the sentences of the verdict. One that does not apply is empty."""

    def __init__(self, figures: Figures) -> None:
        self.run = figures["run"][0]
        self.verdict = figures.get("verdict", [{}])[0]
        self.titles = {
            row["contender"]: row["title"] for row in figures.get("contenders", ()) if row["kind"] == "rival"
        }
        is_shop = not SHOP_ROLES.isdisjoint(self.run["columns"])
        self.user, self.choice, self.choose, self.chose = (
            ("customer", "purchase", "buy", "bought") if is_shop else ("user", "choice", "choose", "chose")
        )

    def title(self, rival: str) -> str:
        """As it stands in a sentence."""
        title: str = self.titles.get(rival, f"{rival} list")
        return f"the {title}" if title.endswith(" list") else title

    def setting(self, row: Row) -> str:
        if row["k"]:
            return f"{family_name(row)}, K = {count(row['k'])}"
        name = self.titles.get(row["method"]) or method_name(row["method"])
        return f"{name}, half-life {days(row['trend'])}" if row.get("trend") else name

    @property
    def rival(self) -> str:
        return self.title(self.verdict["baseline"])

    @property
    def headline(self) -> str:
        if not self.verdict:
            return "These lists have not been tested"
        return HEADLINES[self.verdict["outcome"]].format(rival=self.rival, user=self.user)

    @property
    def sought(self) -> str:
        """What the lists had to find."""
        if self.run.get("protocol") != "backtest":
            return f"a {self.user}'s hidden {self.choice}s"
        new = "" if self.verdict["counts_repeats"] else "new "
        return f"a {self.user}'s {new}{self.choice}s in the next {days(self.run['horizon_days'])}"

    @property
    def multiple(self) -> str:
        is_shown = self.verdict["beats_baseline"] and self.verdict["ratio"]
        return f"{times(self.verdict['ratio'])} as many" if is_shown else ""

    @property
    def finding(self) -> str:
        own, rival = percent(self.verdict["recall"]), percent(self.verdict["baseline_recall"])
        opening = f"A personal list of {counted(self.run['evaluated_top'], 'item')} found"
        if self.multiple:
            return f"{opening} {self.multiple} of {self.sought}: {own} of them, against {rival}."
        return f"{opening} {own} of {self.sought}, against {rival} for {self.rival}."

    @property
    def periods(self) -> str:
        periods, ahead = self.verdict.get("periods"), self.verdict.get("periods_ahead")
        if not periods or periods == 1:
            return ""
        return f"It was ahead in {'each' if ahead == periods else ahead or 'none'} of the {periods} periods tested."

    @property
    def certainty(self) -> str:
        return CERTAINTIES[self.verdict["outcome"]].format(user=self.user)

    @property
    def interval(self) -> str:
        gain, low, high = (signed_points(self.verdict[name]) for name in ("gain", "gain_low", "gain_high"))
        users = counted(self.verdict["users"], self.user)
        return f"{self.certainty} ({gain} points on {users}; 95% interval {low} to {high})."

    @property
    def unserved(self) -> str:
        if self.verdict["beats_baseline"] or not self.verdict["unserved_users"]:
            return ""
        users = f"{count(self.verdict['unserved_users'])} of {counted(self.verdict['users'], self.user)}"
        return f"For {users} the method found nothing personal to offer."

    @property
    def favoured(self) -> str:
        return "the personal lists" if self.verdict["beats_baseline"] else self.rival

    @property
    def to_store(self) -> str:
        """The value of --store that gives the lists which the verdict favours, unless they are the stored ones."""
        if self.verdict["beats_baseline"]:
            return "" if self.verdict["stored"] in ("judged", "nothing") else PERSONAL
        return "" if self.run["method"] in (None, self.verdict["baseline"]) else str(self.verdict["baseline"])

    @property
    def together(self) -> str:
        """Under `next`, a pair counts only those who chose its items a few places apart."""
        return " close together" if json.loads(self.run["parameters"] or "{}").get("window") else ""

    @property
    def stored(self) -> str:
        return STORED[self.verdict["stored"]].format(stored=self.title(self.run["method"]))
