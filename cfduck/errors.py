"""The one error that cfduck raises on purpose."""


class CfduckError(Exception):
    """Something the user can put right. The message is one line: the cause, then the way out."""
