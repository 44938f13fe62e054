"""The examples in the manual and in the docstrings."""

import doctest

import pytest

import tilewright


def test_the_manual(examples, monkeypatch):
    monkeypatch.chdir(examples)
    failed, tried = doctest.testfile("../docs/python.md", module_relative=False)
    assert tried > failed == 0


@pytest.mark.parametrize(
    "module",
    [
        tilewright,
        tilewright.flood._analyse,
        tilewright.flood._label,
        tilewright.flood._solve,
        tilewright.edges._solve,
    ],
)
def test_the_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried > failed == 0
