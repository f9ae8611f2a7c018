"""The verdict in plain words, for the report and the terminal alike."""

from cfduck.reporting.formats import METHOD_NAMES, count, counted, percent, setting_name, signed_points
from cfduck.runtime.engine import Row

OPENINGS = {
    "gain": "Collaborative filtering beats the {baseline}",
    "loss": "Collaborative filtering does worse than the {baseline}",
    "no evidence of a gain": "There is no evidence of a gain over the {baseline}",
    "too few users": "There are too few users to show a gain over the {baseline}",
}


def verdict_text(run: Row, verdict: Row) -> str:
    """The outcome with its figures, the reason if it is no gain, and what the stored recommendations are."""
    return f"{headline(verdict)}: {grounds(run, verdict)}"


def headline(verdict: Row) -> str:
    return OPENINGS[verdict["outcome"]].format(baseline=METHOD_NAMES[verdict["baseline"]])


def grounds(run: Row, verdict: Row) -> str:
    sentences = [_measurement(run, verdict), _reason(verdict), _stored(run, verdict)]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _measurement(run: Row, verdict: Row) -> str:
    gain, low, high = (signed_points(verdict[name]) for name in ("gain", "gain_low", "gain_high"))
    return (
        f"the method's top-{run['evaluated_top']} lists find {percent(verdict['recall'])} of the choices "
        f"hidden from it, against {percent(verdict['baseline_recall'])} "
        f"({gain} points; 95% interval {low} to {high})"
    )


def _reason(verdict: Row) -> str:
    if verdict["beats_baseline"]:
        return ""
    users, unserved = verdict["users"], verdict["users"] - verdict["personalised_users"]
    if verdict["outcome"] == "too few users":
        reason = f"With only {counted(users, 'user')} to test on, the interval cannot be trusted"
    elif verdict["wins"] or verdict["losses"]:
        chance = "more than chance explains" if verdict["outcome"] == "loss" else "which is within chance"
        reason = f"They did better for {counted(verdict['wins'], 'user')} and worse for {count(verdict['losses'])}"
        reason += f", {chance}"
    else:
        reason = "No user did better or worse"
    if unserved:
        reason += f"; for {count(unserved)} of {counted(users, 'user')} the method found nothing to recommend"
    return reason


def _stored(run: Row, verdict: Row) -> str:
    if run["method"] is None:
        return "No recommendations are stored"
    setting = setting_name(run)
    if setting != setting_name(verdict):
        return f"The stored recommendations come from another setting ({setting}), which this does not judge"
    if verdict["beats_baseline"]:
        return f"The stored recommendations use the best setting ({setting})"
    return (
        f"The stored recommendations still use the best setting tried ({setting}), "
        "with a labelled fallback wherever it finds nothing"
    )
