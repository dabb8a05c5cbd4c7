0:
- shown: 'Study: European prices. EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 index,
    and European firms of all sizes, dead ones included, monthly, against the European market with dividends, in euros.'
4:
- shown: |-
    | Claim | Verdict | Other markets | Ours | Lower | Upper | Paper |
    | :--- | :--- | :--- | :--- | :--- | :--- | :--- |
    | A13. LQ hedges better in turmoil (Abstract; Section 5) | does not hold | does not hold | [+35.5%](#table-which-beta-turmoil) | +21.5% | +54.6% | – |
    | A14. LQ warns of crises (Abstract; Figure 5) | inconclusive | inconclusive | [−0.7%](#table-stoxx-betas-anticipation) | −10.5% | +9.2% | – |
    | A18. LQ gives a higher Sharpe ratio (Abstract; Table 1) | inconclusive | inconclusive | [−0.002](#table-portfolios-test) | −0.017 | +0.013 | +0.004 |
    | A26. LQ gives a better value at risk (Abstract; end of Section 4) | does not hold | does not hold | [−0.7%](#table-sharpe-var-portfolios) | −9.0% | +7.6% | +21.0% |
    | B11. CV and skewness each beat kurtosis (Abstract; Tables 5–7) | inconclusive | inconclusive | [+0.006](#table-time-series-placebo) | −0.009 | +0.022 | +0.038 |
    | B12. The model fits better than the CAPM (Abstract; Table A1) | holds | holds | [+0.103](#table-time-series-placebo) | +0.057 | +0.149 | +0.178 |
    | B16. The bootstrap is more conservative (Abstract; Table 9) | holds | holds | [+0.002](#table-bootstrap-pvalues) | +0.001 | +0.003 | +0.016 |
    | B21. The advice pays an investor (Section 4) | inconclusive | inconclusive | [−0.31%](#table-sorts-advice) | −0.94% | +0.32% | – |
- shown: Figure scorecard-main
6:
- shown: |-
    | Claim | Verdict | Ours | Lower | Upper | Paper |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | A2. No stock's returns are normal (Section 4). Share of stocks. | holds | [99%](#table-stoxx-betas-shape) | 98% | 100% | 100% |
    | A3. Most stocks have negative skewness (Section 4). Share of stocks; could detect 18%. | inconclusive | [59%](#table-stoxx-betas-shape) | 47% | 72% | 65% |
    | A6. The two co-skewness measures are correlated (Section 4). Correlation across stocks. | holds | [0.64](#table-stoxx-betas-shape) | 0.06 | 0.90 | – |
    | A7. The three co-kurtosis measures are correlated (Section 4). Correlation across stocks, for the least certain pair. | inconclusive | [0.79](#table-stoxx-betas-shape) | −0.17 | 0.98 | – |
    | A9. Every LQ beta is significant in the paper's test (Section 4). Share of stocks. | holds | [99%](#table-stoxx-betas-slopes) | – | – | 100% |
    | A11. LS and LQ ranks are correlated on nearly all dates (Figure 6). Share of dates. | holds | [100%](#table-stoxx-betas-slopes) | 100% | 100% | 97% |
    | A12. LS and LQ disagree on the riskiest tenth of stocks (Section 4). Share of that tenth on which they agree. | partly holds | [59%](#table-stoxx-betas-slopes) | 49% | 69% | 38% |
    | A15. LQ portfolios earn more (Table 1). Mean return a year, LQ minus LS; could detect 0.44%. | inconclusive | [−0.10%](#table-portfolios-test) | −0.41% | +0.20% | +0.05% |
    | A16. LQ portfolios are less volatile (Table 1). Volatility a year, LQ minus LS; could detect 0.75%. | inconclusive | [−0.10%](#table-portfolios-test) | −0.62% | +0.43% | −0.45% |
    | A19. LQ portfolios follow the index more closely (Table 1). Correlation with the index, LQ minus LS. | does not hold | [−0.001](#table-portfolios-test) | −0.002 | 0.000 | +0.003 |
    | A20. LQ portfolios trade no more than LS ones, to within 5% (Table 1). Turnover, LQ divided by LS. | does not hold | [1.47](#table-portfolios-test) | – | – | 1.00 |
    | A22. A longer window gives a higher Sharpe ratio (Table 1). LQ's Sharpe ratio, 500-day minus 100-day window, on common dates. | does not hold | [+0.011](#table-portfolios-test) | −0.009 | +0.030 | +0.226 |
    | A23. The Sharpe ratios of LQ and LS differ significantly in most pairs (Abstract; end of Section 4). Share of pairs of portfolios. | does not hold | [6.0%](#table-sharpe-var-pairs) | 0.0% | 17.7% | 80.0% |
    | A28. LQ takes co-skewness into account (Title; Section 5). Largest change in an LQ beta when co-skewness changes sign. | does not hold | [0.0000](#table-comoments-coskewness) | – | – | – |
    | A29. LQ's Sharpe ratio is the higher with a window of 500 days too (Table 1). Sharpe ratio of portfolios, LQ minus LS. | does not hold | [−0.011](#table-portfolios-test) | −0.025 | +0.002 | +0.024 |
    | B2. The Market and CV factors move together (Table 2). Correlation. | partly holds | [0.42](#table-sorts-correlations) | 0.25 | 0.56 | 0.60 |
    | B4. The CV and Kurt factors move apart (Table 2). Correlation. | partly holds | [−0.24](#table-sorts-correlations) | −0.41 | −0.06 | −0.55 |
    | B6. The three portfolios with high CV and high Kurt earn less than the others (Figure 1). Their monthly log return minus that of the other nine. | holds | [−0.86%](#table-sorts-portfolios) | −1.25% | −0.48% | – |
    | B8. High-CV portfolios have higher CAPM betas (Table 4). Mean beta, high CV minus low. | holds | [0.27](#table-time-series-betas) | 0.11 | 0.43 | 0.30 |
    | B10. Market betas are within 0.1 of the paper's once CV is in the model (Table A1). Mean beta in Model 5. | does not hold | [0.68](#table-time-series-betas) | 0.61 | 0.75 | 0.47 |
    | B13. Several portfolios fail each of the F test's three assumptions (Section 3.1.1). Portfolios with the rarest fault, of which the paper has three. | does not hold | [2](#table-time-series-rejections) | – | – | 3 |
    | B14. The F test rejects the CAPM (Table 4). p-value. | holds | [<0.001](#table-time-series-models) | – | – | 0.038 |
    | B15. The bootstrap rejects none of the five models (Table 9). Smallest p-value. | does not hold | [0.002](#table-bootstrap-pvalues) | – | – | 0.054 |
    | B18. The Market premium is positive (Table 8). Monthly premium in Model 5. | holds | [+1.29%](#table-cross-section-premia) | +0.44% | +2.14% | +1.02% |
    | B19. The Skew premium is negative (Table 8). Monthly premium in Model 5; could detect 0.51%. | inconclusive | [−0.19%](#table-cross-section-premia) | −0.52% | +0.17% | −0.26% |
    | B22. The advice pays in averages of log returns, which no investor earns (Section 4). Monthly alpha of low minus high CV and skewness, in log returns. | holds | [+1.06%](#table-sorts-advice) | +0.52% | +1.59% | +0.54% |
    | B23. The F test does not reject Model 5 (Table A1). p-value. | does not hold | [0.008](#table-time-series-models) | – | – | 0.063 |
