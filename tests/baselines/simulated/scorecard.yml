0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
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
- shown: Figure scorecard-recorded
4:
- shown: |-
    | Claim | Other markets | Ours | Lower | Upper | Paper |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | A13. LQ hedges better in turmoil (Abstract; Section 5) | does not hold | [+36.0%](#table-which-beta-turmoil) | +11.9% | +88.0% | – |
    | A14. LQ warns of crises (Abstract; Figure 5) | inconclusive | [−6.7%](#table-stoxx-betas-anticipation) | −14.3% | +0.9% | – |
    | A18. LQ gives a higher Sharpe ratio (Abstract; Table 1) | inconclusive | [+0.001](#table-portfolios-test) | −0.008 | +0.011 | +0.004 |
    | A26. LQ gives a better value at risk (Abstract; end of Section 4) | does not hold | [+0.2%](#table-sharpe-var-portfolios) | −12.9% | +13.3% | +21.0% |
    | B11. CV and skewness each beat kurtosis (Abstract; Tables 5–7) | inconclusive | [+0.001](#table-time-series-placebo) | −0.006 | +0.007 | +0.038 |
    | B12. The model fits better than the CAPM (Abstract; Table A1) | holds | [+0.001](#table-time-series-placebo) | −0.008 | +0.009 | +0.178 |
    | B16. The bootstrap is more conservative (Abstract; Table 9) | holds | [+0.001](#table-bootstrap-pvalues) | 0.000 | +0.001 | +0.016 |
    | B21. The advice pays an investor (Section 4) | inconclusive | [−0.08%](#table-sorts-advice) | −0.42% | +0.25% | – |
- shown: The answer on simulated prices. A simulated market says nothing about the papers, so its results carry no verdicts.
- shown: Figure scorecard-main
6:
- shown: |-
    | Claim | Ours | Lower | Upper | Paper |
    | :--- | :--- | :--- | :--- | :--- |
    | A2. No stock's returns are normal (Section 4). Share of stocks. | [100%](#table-stoxx-betas-shape) | 100% | 100% | 100% |
    | A3. Most stocks have negative skewness (Section 4). Share of stocks. | [25%](#table-stoxx-betas-shape) | 7% | 43% | 65% |
    | A6. The two co-skewness measures are correlated (Section 4). Correlation across stocks. | [0.79](#table-stoxx-betas-shape) | 0.72 | 0.85 | – |
    | A7. The three co-kurtosis measures are correlated (Section 4). Correlation across stocks, for the least certain pair. | [0.69](#table-stoxx-betas-shape) | 0.34 | 0.87 | – |
    | A9. Every LQ beta is significant in the paper's test (Section 4). Share of stocks. | [100%](#table-stoxx-betas-slopes) | – | – | 100% |
    | A11. LS and LQ ranks are correlated on nearly all dates (Figure 6). Share of dates. | [100%](#table-stoxx-betas-slopes) | 100% | 100% | 97% |
    | A12. LS and LQ disagree on the riskiest tenth of stocks (Section 4). Share of that tenth on which they agree. | [54%](#table-stoxx-betas-slopes) | 48% | 60% | 38% |
    | A15. LQ portfolios earn more (Table 1). Mean return a year, LQ minus LS. | [+0.04%](#table-portfolios-test) | −0.18% | +0.25% | +0.05% |
    | A16. LQ portfolios are less volatile (Table 1). Volatility a year, LQ minus LS. | [+0.01%](#table-portfolios-test) | −0.24% | +0.26% | −0.45% |
    | A19. LQ portfolios follow the index more closely (Table 1). Correlation with the index, LQ minus LS. | [0.000](#table-portfolios-test) | −0.001 | 0.000 | +0.003 |
    | A20. LQ portfolios trade no more than LS ones, to within 5% (Table 1). Turnover, LQ divided by LS. | [1.93](#table-portfolios-test) | – | – | 1.00 |
    | A22. A longer window gives a higher Sharpe ratio (Table 1). LQ's Sharpe ratio, 500-day minus 100-day window, on common dates. | [0.000](#table-portfolios-test) | −0.014 | +0.015 | +0.226 |
    | A23. The Sharpe ratios of LQ and LS differ significantly in most pairs (Abstract; end of Section 4). Share of pairs of portfolios. | [8.4%](#table-sharpe-var-pairs) | 0.0% | 21.9% | 80.0% |
    | A28. LQ takes co-skewness into account (Title; Section 5). Largest change in an LQ beta when co-skewness changes sign. | [0.0000](#table-comoments-coskewness) | – | – | – |
    | A29. LQ's Sharpe ratio is the higher with a window of 500 days too (Table 1). Sharpe ratio of portfolios, LQ minus LS. | [−0.001](#table-portfolios-test) | −0.011 | +0.009 | +0.024 |
    | B2. The Market and CV factors move together (Table 2). Correlation. | [0.37](#table-sorts-correlations) | 0.20 | 0.52 | 0.60 |
    | B4. The CV and Kurt factors move apart (Table 2). Correlation. | [0.01](#table-sorts-correlations) | −0.17 | 0.20 | −0.55 |
    | B6. The three portfolios with high CV and high Kurt earn less than the others (Figure 1). Their monthly log return minus that of the other nine. | [−0.11%](#table-sorts-portfolios) | −0.36% | +0.14% | – |
    | B8. High-CV portfolios have higher CAPM betas (Table 4). Mean beta, high CV minus low. | [0.15](#table-time-series-betas) | 0.08 | 0.22 | 0.30 |
    | B10. Market betas are within 0.1 of the paper's once CV is in the model (Table A1). Mean beta in Model 5. | [1.04](#table-time-series-betas) | 1.00 | 1.08 | 0.47 |
    | B13. Several portfolios fail each of the F test's three assumptions (Section 3.1.1). Portfolios with the rarest fault, of which the paper has three. | [2](#table-time-series-rejections) | – | – | 3 |
    | B14. The F test rejects the CAPM (Table 4). p-value. | [<0.001](#table-time-series-models) | – | – | 0.038 |
    | B15. The bootstrap rejects none of the five models (Table 9). Smallest p-value. | [<0.001](#table-bootstrap-pvalues) | – | – | 0.054 |
    | B18. The Market premium is positive (Table 8). Monthly premium in Model 5. | [−0.36%](#table-cross-section-premia) | −1.18% | +0.36% | +1.02% |
    | B19. The Skew premium is negative (Table 8). Monthly premium in Model 5. | [+0.34%](#table-cross-section-premia) | +0.07% | +0.66% | −0.26% |
    | B22. The advice pays in averages of log returns, which no investor earns (Section 4). Monthly alpha of low minus high CV and skewness, in log returns. | [−0.10%](#table-sorts-advice) | −0.45% | +0.25% | +0.54% |
    | B23. The F test does not reject Model 5 (Table A1). p-value. | [<0.001](#table-time-series-models) | – | – | 0.063 |
