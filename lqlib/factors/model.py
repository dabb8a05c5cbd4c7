"""A linear factor model: time-series fits, joint tests, premia and the bootstrap."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from lqlib.factors import cross_section as second_pass
from lqlib.factors.bootstrap import Bootstrap, Interval, block_bootstrap
from lqlib.factors.cross_section import CrossSection
from lqlib.factors.diagnostics import inflation, residual_checks
from lqlib.factors.grs import JointTest, exact_test, sign_flip_test
from lqlib.factors.regressions import on_sample, sample_in_words
from lqlib.factors.summary import Summary
from lqlib.factors.time_series import TimeSeriesFit
from lqlib.inputs import (
    Data,
    NotEnoughData,
    Rng,
    align_returns,
    check_share,
    listed,
    one_of,
    whole_number,
)
from lqlib.resampling import checked_draws
from lqlib.standard_errors import mean_test, newey_west_se
from lqlib.unit_checks import check_factors


class FactorModel(TimeSeriesFit):
    """What ``factor_model`` returns. Each result is computed when it is first asked for.

    A table of premia or intervals counts its dates above its rows, as the name of its columns.
    """

    @cached_property
    def grs(self) -> JointTest:
        r"""The test of Gibbons, Ross and Shanken that all alphas are zero.

        .. math:: \frac{T-N-K}{N}\,
            \frac{\alpha' \Sigma^{-1} \alpha}{1 + \bar f' \Sigma_f^{-1} \bar f} \sim F_{N,T-N-K}

        Both covariances divide by T. The law is exact for independent normal residuals.
        """
        return exact_test(self._joint)

    def robust_grs(
        self, draws: int = 4999, block: int | None = None, *, rng: Rng = None
    ) -> JointTest:
        """GRS with a p-value that allows for autocorrelation and changing volatility.

        Each draw flips the signs of whole rows of no-intercept residuals, in blocks, and keeps the
        factors fixed. ``block`` defaults to about √T. With n blocks the p-value cannot fall much
        below 2 / 2ⁿ.
        """
        block = None if block is None else self._block(block)
        return sign_flip_test(self._joint, checked_draws(draws), block, rng)

    @cached_property
    def factor_means(self) -> pd.DataFrame:
        """Premia as means of traded factors, with ``estimate``, ``se``, ``t`` and ``pvalue``."""
        factors = pd.DataFrame(self._design[:, :-1], columns=self._names)
        table = factors.apply(mean_test, lags=self._lags(len(factors))).T
        return on_sample(table[["estimate", "se", "t", "pvalue"]], self._dates)

    @cached_property
    def premia(self) -> pd.DataFrame:
        """The premia of ``two_pass()``, with Fama-MacBeth and Shanken errors."""
        return second_pass.two_pass_premia(self._joint, False, self._lags(len(self._joint.returns)))

    def two_pass(self, *, intercept: bool = False) -> CrossSection:
        r"""Regress mean returns on betas, on the dates without a gap.

        With :math:`A = (B'B)^{-1}B'` and :math:`c = \lambda'\Sigma_f^{-1}\lambda`, the premia are
        :math:`\lambda = A \bar R` and Shanken's variance is
        :math:`[(1 + c) A \Sigma A' + \Sigma_f] / T`. Covariances divide by T. With Newey-West
        errors it is the Fama-MacBeth variance plus the long-run variance of the error from the
        betas, so it is never the smaller.
        """
        sample, dates = self._joint, self._joint.dates
        premia = second_pass.two_pass_premia(sample, intercept, self._lags(len(dates)))
        regressors = second_pass.exposures(sample.betas, intercept)
        slopes, fitted = second_pass.slopes_by_date(regressors, sample.returns)
        returns = pd.DataFrame(sample.returns, columns=sample.assets)
        pricing = on_sample(second_pass.pricing_table(returns, fitted).reindex(self._assets), dates)
        return CrossSection(premia, pd.DataFrame(slopes, dates, premia.index), pricing, "two-pass")

    def fama_macbeth(self, window: int | None = None, *, intercept: bool = False) -> CrossSection:
        r"""Regress each date's returns on betas, and average the slopes.

        The variance is :math:`\sum_t (\lambda_t - \bar\lambda)^2 / T^2`. Each date uses the assets
        that have a return then, so the panel may be unbalanced. With a ``window``, betas come from
        that many earlier dates, of which an asset needs 80%; without, from the whole sample.
        """
        if window is None:
            betas = self._coefficients[:-1].T
        else:
            window = whole_number(window, "window", least=len(self._names) + 2)
            betas = second_pass.rolling_betas(self._design, self._returns, window)
        regressors = second_pass.exposures(betas, intercept)
        slopes, fitted = second_pass.slopes_by_date(regressors, self._returns)
        found = ~np.isnan(slopes[:, 0])
        solved = slopes[found]
        if len(solved) < 2:
            raise NotEnoughData(
                f"Too few rows: {len(solved)} of {len(slopes)} dates have a cross-section. Each "
                f"needs {slopes.shape[1]} assets with betas that are not collinear"
                + (f", from the {window} dates before it." if window else ".")
            )
        names = second_pass.premium_names(self._names, intercept)
        errors = {"fama_macbeth": newey_west_se(solved, self._lags(len(solved)))}
        return CrossSection(
            second_pass.premia_table(solved.mean(axis=0), errors, names, self._dates[found]),
            pd.DataFrame(slopes, self._dates, names),
            second_pass.pricing_table(self._by_date(self._returns), fitted),
            f"Fama-MacBeth, betas from {window or 'all'} dates",
        )

    def bootstrap(
        self,
        draws: int = 10_000,
        block: int = 2,
        *,
        level: float = 0.95,
        interval: Interval = "basic",
        intercept: bool = False,
        rng: Rng = None,
    ) -> Bootstrap:
        r"""Resample dates in moving blocks, the same for every asset and factor.

        The GRS p-value follows Cueto, Grané and Cascos, and comes from alpha-free returns. The
        intervals depart from them: they use the same blocks of the raw returns, whose draws centre
        on the estimates.

        Parameters
        ----------
        draws, block : int
            The number of resamples, and of consecutive dates in a block.
        level : float
            The intervals' coverage.
        interval : {"basic", "percentile"}
            :math:`(2\hat\theta - q_{upper}, 2\hat\theta - q_{lower})`, or the quantiles themselves.
        intercept : bool
            Whether the cross-section behind the premia has an intercept.
        rng : int or Generator, optional
            The seed.
        """
        one_of(interval, "interval", ("basic", "percentile"))
        check_share(level, "level", 0.95)
        draws, block = checked_draws(draws), self._block(block)
        generator = np.random.default_rng(rng)
        return block_bootstrap(
            self._joint, self._assets, draws, block, level, interval, intercept, generator
        )

    def diagnostics(self) -> pd.DataFrame:
        """Tests on each asset's residuals.

        ``shapiro_p`` tests normality, up to 5,000 dates. ``durbin_watson`` is near 2 without
        autocorrelation, and ``durbin_watson_p`` is its two-sided normal p-value.
        ``breusch_pagan_p`` (Koenker's form) tests for variance that follows the factors, and
        ``white_p`` for variance that follows their squares and products too.
        """
        residuals = np.where(self._exact_fit, np.nan, self._residuals)
        return residual_checks(self._design, residuals, self._assets)

    def collinearity(self, *, intercept: bool = False) -> pd.DataFrame:
        """Variance inflation by factor: 1 is none, and above 10 is commonly thought severe.

        ``factor_vif`` is that of the betas, from correlated factors. ``beta_vif`` is that of the
        premia, from betas that are alike across assets; it is uncentred without an intercept.
        """
        factors, betas = self._joint.factors, self._joint.betas
        second_pass.pricing_weights(self._joint, intercept)
        columns = {
            "factor_vif": inflation(factors - factors.mean(axis=0)),
            "beta_vif": inflation(betas - intercept * betas.mean(axis=0)),
        }
        return on_sample(pd.DataFrame(columns, index=self._names), self._joint.dates)

    def plot(self, ax: Any = None) -> Any:
        """Draw each asset's alpha with the 95% interval of its t-test, and return the axes."""
        from lqlib.report.plots_factors import draw_alphas

        alphas = pd.DataFrame({name: rows[-1] for name, rows in self._tests.items()}, self._assets)
        return draw_alphas(alphas[self._usable], ax)

    def summary(
        self, draws: int = 10_000, block: int = 2, *, intercept: bool = False, rng: Rng = 0
    ) -> Summary:
        """Regressions, the three GRS p-values and premia, with bootstrap intervals.

        Everything comes from the dates on which no asset has a gap, so with gaps the coefficients
        differ from ``coefficients``. ``draws`` and ``block`` are the bootstrap's, and
        ``intercept`` adds one to the cross-section behind the premia. A part that the data cannot
        support gives way to a note that says why.
        """
        draws, block = checked_draws(draws), whole_number(block, "block")
        generator, notes, tests = np.random.default_rng(rng), [], {}
        for reason, assets in self.left_out.groupby(self.left_out):
            notes.append(f"Left out of the tests across assets ({reason}): {listed(assets.index)}.")

        @contextmanager
        def noting_failure() -> Iterator[None]:
            try:
                yield
            except NotEnoughData as error:
                notes.append(str(error))

        fit = self
        with noting_failure():
            fit = self._on_joint_sample()
            if len(dropped := self.dropped_dates.astype(str)):
                notes.insert(
                    0, f"The tables drop {len(dropped)} dates for gaps: {listed(dropped)}."
                )
        alphas, betas = fit._asset_tables()
        if fit is not self:
            for table, own in zip((alphas, betas), self._asset_tables(), strict=True):
                table[~self._joint_assets] = own[~self._joint_assets]
        premia = fit.factor_means[["estimate", "t"]].set_axis(["factor mean", "t (mean)"], axis=1)
        with noting_failure():
            for test in (self.grs, self.robust_grs(rng=generator)):
                tests[test.method] = (test.statistic, *test.df, test.pvalue)
        with noting_failure():
            shown = self.two_pass(intercept=intercept).premia
            premia = premia.reindex(shown.index)
            shown = shown[["estimate", "t_fama_macbeth", "t_shanken"]]
            premia[["premium", "t (Fama-MacBeth)", "t (Shanken)"]] = shown
        with noting_failure():
            boot = self.bootstrap(draws, block, intercept=intercept, rng=generator)
            alphas.insert(2, "lower", boot.alpha["lower"])
            alphas.insert(3, "upper", boot.alpha["upper"])
            if tests:
                method = f"bootstrap in blocks of {block}"
                tests[method] = (self.grs.statistic, *self.grs.df, boot.grs_pvalue)
                if boot.singular_draws:
                    notes.append(
                        f"{boot.singular_draws:,} of {draws:,} bootstrap draws are singular. They "
                        "count as exceeding the observed GRS, which raises that p-value."
                    )
            if boot.collinear_draws:
                notes.append(
                    f"The intervals omit {boot.collinear_draws:,} draws with collinear factors."
                )
            premia[["lower", "upper"]] = boot.premia[["lower", "upper"]]

        tables = {"alphas": alphas, "betas": betas, "premia": premia}
        sample = sample_in_words(fit._dates)
        if tests:
            columns = ["GRS", "N", "T − N − K", "p-value"]
            tables = {"tests": pd.DataFrame.from_dict(tests, "index", columns=columns)} | tables
        if alphas["sample"].isin([sample, "none"]).all():
            del alphas["sample"], betas["sample"]
        heading = (
            f"Factor model: N = {len(alphas)} assets, K = {len(self._names)} factors, "
            f"T = {sample}; {self.errors.replace('newey-west', 'Newey-West')} standard errors."
        )
        return Summary(heading, tables, list(dict.fromkeys(notes)))

    def _on_joint_sample(self) -> FactorModel:
        dates, factors = self._joint.dates, self._joint.factors
        if len(dates) == len(self._dates):
            return self
        data = self._by_date(self._returns).loc[dates], pd.DataFrame(factors, dates, self._names)
        return FactorModel(*data, self.errors, self._chosen_lags)

    def _asset_tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The summary's alphas and betas, each asset on its own dates."""
        t, sample = self.tstat, self.samples
        alphas = pd.concat([self.alpha, t["alpha"], self.adj_r2, self.observations, sample], axis=1)
        betas = pd.concat(
            [self.beta, t.iloc[:, 1:].rename(columns="t ({})".format), sample], axis=1
        )
        return alphas.set_axis(["alpha", "t", "adj. R²", "dates", "sample"], axis=1), betas

    def _block(self, block: int) -> int:
        periods = len(self._joint.returns)
        if whole_number(block, "block") > periods // 2:
            raise NotEnoughData(f"block must be at most half of the {periods} dates, not {block}.")
        return int(block)


def factor_model(
    returns: Data,
    factors: Data,
    *,
    errors: Literal["classical", "newey-west"] = "classical",
    lags: int | None = None,
    check_units: bool = True,
) -> FactorModel:
    r"""Fit :math:`R_{it} = \alpha_i + \beta_i' f_t + e_{it}` to every asset.

    Each asset is fitted on its own dates, and one that cannot be fitted gives NaN. The tests across
    assets use the dates on which none has a gap, and leave out an asset with less than half of the
    longest history. ``dropped_dates`` and ``left_out`` report both.

    Parameters
    ----------
    returns : DataFrame, Series or array
        Excess returns, T dates by N assets.
    factors : DataFrame, Series or array
        Dates by K factors in the same unit, paired with returns that cover the same span. Alphas
        are pricing errors only if the factors are excess returns.
    errors : {"classical", "newey-west"}
        The standard errors of alphas, betas and premia. GRS does not depend on it.
    lags : int, optional
        Newey-West lags, fewer than the dates. The default is
        :math:`\lfloor 4 (T / 100)^{2/9} \rfloor`.
    check_units : bool
        Refuse prices, percent beside decimals, a shift of one row, and a safe rate as a factor.

    Returns
    -------
    FactorModel
    """
    one_of(errors, "errors", ("classical", "newey-west"))
    if lags is not None:
        lags = whole_number(lags, "lags", least=0)
        if errors == "classical":
            raise ValueError("lags has no effect unless errors='newey-west'.")
    paired = align_returns(returns, factors, ("returns", "factors"))
    fit = FactorModel(*paired, errors, lags)
    if check_units:
        check_factors(*paired)
    if lags is not None and lags >= (periods := len(fit._dates)):
        raise ValueError(f"lags must be fewer than the {periods} dates, not {lags}.")
    return fit
