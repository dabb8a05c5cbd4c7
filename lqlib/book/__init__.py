"""The frame of a chapter, its recorded results, and what chapters use of the package's insides."""

from lqlib.betas.excess import excess_loss, skewed_cosine_test
from lqlib.book import records
from lqlib.book.page import RECORDED, Page
from lqlib.cleaning.prices import NEWS, RULES, THRESHOLD
from lqlib.datasets import needs
from lqlib.datasets.currencies import from_dollars
from lqlib.datasets.european import stoxx_index
from lqlib.datasets.screens import IMPLAUSIBLE
from lqlib.datasets.simulated import daily_prices
from lqlib.factors.characteristics import price_characteristics
from lqlib.standard_errors import cosine_se, mean_test, newey_west_se, t_test
