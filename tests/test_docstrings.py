"""The examples that help() shows."""

import doctest

import matplotlib.pyplot as plt
import pytest

import lqlib as lq

WITH_EXAMPLES = [name for name in lq.__all__ if ">>>" in (getattr(lq, name).__doc__ or "")]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_an_example_runs_and_prints_what_it_shows(name):
    (example,) = doctest.DocTestFinder().find(getattr(lq, name), globs={"lq": lq})
    failed, attempted = doctest.DocTestRunner().run(example)
    plt.close("all")
    assert attempted and not failed
