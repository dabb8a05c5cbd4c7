0:
- shown: 'Study: European prices. EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 index,
    and European firms of all sizes, dead ones included, monthly, against the European market with dividends, in euros.'
4:
- shown: |-
    | Claim | Verdict | Other markets | Ours | Lower | Upper | Paper | What we measure |
    | :--- | :--- | :--- | :--- | :--- | :--- | :--- | :--- |
    | A13. LQ hedges better in turmoil | does not hold | does not hold | [+35.5%](#table-which-beta-turmoil) | +21.5% | +54.6% | – | LQ's squared hedging error above LS's, on the market's worst days (Abstract; Section 5) |
    | A14. LQ warns of crises | inconclusive | inconclusive | [−0.7%](#table-stoxx-betas-anticipation) | −10.5% | +9.2% | – | Share of stocks with LQ above LS, before crises minus in calm years (Abstract; Figure 5); we could detect 14.1% |
    | A18. LQ gives a higher Sharpe ratio | inconclusive | inconclusive | [−0.002](#table-portfolios-test) | −0.017 | +0.013 | +0.004 | Sharpe ratio of portfolios, LQ minus LS, with betas from 200 days (Abstract; Table 1); we could detect 0.021 |
    | A26. LQ gives a better value at risk | does not hold | does not hold | [−0.7%](#table-sharpe-var-portfolios) | −9.0% | +7.6% | +21.0% | Share of portfolios whose value at risk passes its test, LQ minus LS (Abstract; end of Section 4) |
    | B11. CV and skewness each beat kurtosis | inconclusive | inconclusive | [+0.006](#table-time-series-placebo) | −0.009 | +0.022 | +0.038 | The weaker lead in adjusted R², net of that among independent stocks (Abstract; Tables 5–7); we could detect 0.022 |
    | B12. The model fits better than the CAPM | holds | holds | [+0.103](#table-time-series-placebo) | +0.057 | +0.149 | +0.178 | Gain in adjusted R², net of that among independent stocks (Abstract; Table A1) |
    | B16. The bootstrap is more conservative | holds | holds | [+0.002](#table-bootstrap-pvalues) | +0.001 | +0.003 | +0.016 | The bootstrap's p-value minus the F test's, in the closest model (Abstract; Table 9) |
    | B21. The advice pays an investor | inconclusive | inconclusive | [−0.31%](#table-sorts-advice) | −0.94% | +0.32% | – | Monthly alpha of low minus high CV and skewness, bought and held (Section 4); we could detect 0.90% |
- shown: Figure scorecard-main
6:
- shown: |-
    | Claim | Verdict | Ours | Lower | Upper | Paper | What we measure |
    | :--- | :--- | :--- | :--- | :--- | :--- | :--- |
    | A2. No stock's returns are normal | holds | [99%](#table-stoxx-betas-shape) | 98% | 100% | 100% | Share of stocks (Section 4) |
    | A3. Most stocks have negative skewness | inconclusive | [59%](#table-stoxx-betas-shape) | 47% | 72% | 65% | Share of stocks (Section 4); we could detect 18% |
    | A6. The two co-skewness measures are correlated | holds | [0.64](#table-stoxx-betas-shape) | 0.06 | 0.90 | – | Correlation across stocks (Section 4) |
    | A7. The three co-kurtosis measures are correlated | inconclusive | [0.79](#table-stoxx-betas-shape) | −0.17 | 0.98 | – | Correlation across stocks, for the least certain pair (Section 4) |
    | A9. Every LQ beta is significant | holds | [99%](#table-stoxx-betas-slopes) | – | – | 100% | Share of stocks (Section 4) |
    | A11. LS and LQ ranks are correlated on nearly all dates | holds | [100%](#table-stoxx-betas-slopes) | 100% | 100% | 97% | Share of dates (Figure 6) |
    | A12. LS and LQ disagree on the riskiest tenth of stocks | partly holds | [59%](#table-stoxx-betas-slopes) | 49% | 69% | 38% | Share of that tenth on which they agree (Section 4) |
    | A15. LQ portfolios earn more | inconclusive | [−0.10%](#table-portfolios-test) | −0.41% | +0.20% | +0.05% | Mean return a year, LQ minus LS (Table 1); we could detect 0.44% |
    | A16. LQ portfolios are less volatile | inconclusive | [−0.10%](#table-portfolios-test) | −0.62% | +0.43% | −0.45% | Volatility a year, LQ minus LS (Table 1); we could detect 0.75% |
    | A19. LQ portfolios follow the index more closely | does not hold | [−0.001](#table-portfolios-test) | −0.002 | 0.000 | +0.003 | Correlation with the index, LQ minus LS (Table 1) |
    | A20. LQ portfolios trade no more than LS ones, to within 5% | does not hold | [1.47](#table-portfolios-test) | – | – | 1.00 | Turnover, LQ divided by LS (Table 1) |
    | A22. A longer window gives a higher Sharpe ratio | does not hold | [+0.011](#table-portfolios-test) | −0.009 | +0.030 | +0.226 | LQ's Sharpe ratio, 500-day minus 100-day window, on common dates (Table 1) |
    | A23. The Sharpe ratios of LQ and LS differ significantly in most pairs | does not hold | [6.0%](#table-sharpe-var-pairs) | 0.0% | 17.7% | 80.0% | Share of pairs of portfolios (Abstract; end of Section 4) |
    | A28. LQ takes co-skewness into account | does not hold | [0.0000](#table-comoments-coskewness) | – | – | – | Largest change in an LQ beta when co-skewness changes sign (Title; Section 5) |
    | A29. LQ's Sharpe ratio is the higher with a window of 500 days too | does not hold | [−0.011](#table-portfolios-test) | −0.025 | +0.002 | +0.024 | Sharpe ratio of portfolios, LQ minus LS (Table 1) |
    | B2. The Market and CV factors move together | partly holds | [0.42](#table-sorts-correlations) | 0.25 | 0.56 | 0.60 | Correlation (Table 2) |
    | B4. The CV and Kurt factors move apart | partly holds | [−0.24](#table-sorts-correlations) | −0.41 | −0.06 | −0.55 | Correlation (Table 2) |
    | B6. The three portfolios with high CV and high Kurt earn less than the others | holds | [−0.86%](#table-sorts-portfolios) | −1.25% | −0.48% | – | Their monthly log return minus that of the other nine (Figure 1) |
    | B8. High-CV portfolios have higher CAPM betas | holds | [0.27](#table-time-series-betas) | 0.11 | 0.43 | 0.30 | Mean beta, high CV minus low (Table 4) |
    | B10. Market betas are within 0.1 of the paper's once CV is in the model | does not hold | [0.68](#table-time-series-betas) | 0.61 | 0.75 | 0.47 | Mean beta in Model 5 (Table A1) |
    | B13. Several portfolios fail each of the F test's three assumptions | does not hold | [2](#table-time-series-rejections) | – | – | 3 | Portfolios with the rarest fault, of which the paper has three (Section 3.1.1) |
    | B14. The F test rejects the CAPM | holds | [<0.001](#table-time-series-models) | – | – | 0.038 | p-value (Table 4) |
    | B15. The bootstrap rejects none of the five models | does not hold | [0.002](#table-bootstrap-pvalues) | – | – | 0.054 | Smallest p-value (Table 9) |
    | B18. The Market premium is positive | holds | [+1.29%](#table-cross-section-premia) | +0.44% | +2.14% | +1.02% | Monthly premium in Model 5 (Table 8) |
    | B19. The Skew premium is negative | inconclusive | [−0.19%](#table-cross-section-premia) | −0.52% | +0.17% | −0.26% | Monthly premium in Model 5 (Table 8); we could detect 0.51% |
    | B22. The advice pays in averages of log returns, which no investor earns | holds | [+1.06%](#table-sorts-advice) | +0.52% | +1.59% | +0.54% | Monthly alpha of low minus high CV and skewness, in log returns (Section 4) |
    | B23. The F test does not reject Model 5 | does not hold | [0.008](#table-time-series-models) | – | – | 0.063 | p-value (Table A1) |
