"""cf.history: a row for each command that stored a model. Every command carries it over."""

import json

from cfduck.runtime.engine import Row
from cfduck.runtime.scope import Scope
from cfduck.runtime.sqltext import Sql
from cfduck.store.attach import stored
from cfduck.store.target import Target
from cfduck.store.writing import store

FROM_RUN = (
    *("fitted_at", "command", "method", "similarity", "k", "trend", "top"),
    *("rows_kept", "users", "items", "interactions"),
)
FROM_VERDICT = ("outcome", "baseline", "recall", "baseline_recall", "gain", "gain_low", "gain_high")
ID_COLUMNS = ("user_id", "item_id")
LISTS = stored("recommendations")


class History:
    """Made before the old results are dropped, and published after the new ones."""

    def __init__(self, root: Scope, target: Target, *, adds_a_model: bool) -> None:
        self.scope, self.adds_a_model = root.child("history"), adds_a_model
        self.entries: list[Row] = []
        if target.has("history"):
            self.entries = root.engine.execute(stored("history").select + " ORDER BY fit")
        elif target.run and target.run["settings"]:
            # A format 1 database has no history, but knows its last fit.
            run = target.run
            is_last = run["command"].split()[1] != "sweep"
            is_judged = is_last and run["evaluation_command"] == run["command"] and target.has("verdict")
            self._add(run | ({} if is_last else {"command": None}), is_judged)
        if adds_a_model and target.has("recommendations"):
            old = self.scope.new_table("old_places")
            self.scope.write(old, f"SELECT user_id, rank, item_id FROM {LISTS}", is_new=True)
            self.scope.bind(old_places=old, new_places=LISTS)

    def publish(self, run: Row, *, is_judged: bool) -> None:
        if self.adds_a_model:
            self._add(run, is_judged)
            if "old_places" in self.scope:
                self.entries[-1] |= self._changes()
        entries = json.dumps(self.entries, default=str)
        store(self.scope.engine, "history", self.scope.sql("stored_history", entries=entries))

    def _changes(self) -> Row:
        old, new = self.scope.columns("old_places"), self.scope.columns("new_places")
        # Ids turn from numbers to text when the first one that is no number arrives.
        types = {f"{name}_type": Sql(old[name] if old[name] == new[name] else "VARCHAR") for name in ID_COLUMNS}
        return self.scope.row("list_changes", **types)

    def _add(self, run: Row, is_judged: bool) -> None:
        verdict = self.scope.engine.execute(stored("verdict").select)[0] if is_judged else {}
        entry = {name: run.get(name) for name in FROM_RUN} | {name: verdict.get(name) for name in FROM_VERDICT}
        self.entries.append({"fit": len(self.entries) + 1, **entry})
