"""The Python functions take what the commands take, and say so."""

import pydoc
from dataclasses import fields
from inspect import signature

import pytest

import cfduck
from cfduck.config.job import GROUPS


@pytest.mark.parametrize("command", GROUPS)
def test_the_keywords_are_the_options_of_the_commands_groups_and_help_shows_them(command):
    function = getattr(cfduck, command)
    keywords = {
        one.name: one.default for one in signature(function).parameters.values() if one.kind == one.KEYWORD_ONLY
    }
    # A keyword that is left out is None, or False for a switch.
    options = {one.name: False if one.default is False else None for group in GROUPS[command] for one in fields(group)}
    # A config file stands for the others.
    assert keywords == options | {"config": None}
    shown = pydoc.render_doc(function, renderer=pydoc.plaintext)
    assert [name for name in options if f"{name}: " not in shown] == []


@pytest.mark.parametrize(
    ("function", "methods"),
    [("recommend", ["recommend", "recommend_for"]), ("similar", ["similar_items", "similar_users"])],
)
def test_a_question_takes_the_controls_of_its_methods(function, methods):
    keywords = set(signature(getattr(cfduck, function)).parameters) - {"db", "user", "item", "basket", "users"}
    # The first two are the database and the subject.
    assert keywords == {
        name for one in methods for name in list(signature(getattr(cfduck.Database, one)).parameters)[2:]
    }
