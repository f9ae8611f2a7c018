"""The one error and the one warning that cfduck raises on purpose."""


class CfduckError(Exception):
    """Something the user can put right. The message is one line: the cause, then the way out."""


class CfduckWarning(UserWarning):
    """Something that was skipped or assumed, or an id that is not known."""
