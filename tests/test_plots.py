import matplotlib.pyplot as plt
import pytest

import lqlib as lq
from tests.awkward_names import awkward_sample

RESULTS = {
    "contest": lambda s: lq.beta_contest(s.daily.returns, s.daily.market),
    "backtest": lambda s: lq.backtest(
        s.daily.returns, s.daily.market, portfolios=3, prices=s.daily.prices, rng=0
    ),
    "sorts": lambda s: lq.sort_portfolios(s.monthly.prices),
    "factor model": lambda s: lq.factor_model(*awkward_sample()),
}


@pytest.mark.parametrize("result", RESULTS)
def test_a_plot_keeps_its_labels_inside_the_figure_without_the_books_style(result, simulated):
    with plt.style.context("default"):
        figure = RESULTS[result](simulated).plot().figure
        figure.draw_without_rendering()
        drawn, frame = figure.get_tightbbox(), figure.bbox_inches
    plt.close(figure)
    assert frame.contains(*drawn.min) and frame.contains(*drawn.max)
