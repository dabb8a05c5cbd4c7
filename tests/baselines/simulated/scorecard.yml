0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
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
- shown: Figure scorecard-recorded
4:
- shown: |-
    | Claim | Other markets | Ours | Lower | Upper | Paper | What we measure |
    | :--- | :--- | :--- | :--- | :--- | :--- | :--- |
    | A13. LQ hedges better in turmoil | does not hold | [+36.0%](#table-which-beta-turmoil) | +11.9% | +88.0% | – | LQ's squared hedging error above LS's, on the market's worst days (Abstract; Section 5) |
    | A14. LQ warns of crises | inconclusive | [−6.7%](#table-stoxx-betas-anticipation) | −14.3% | +0.9% | – | Share of stocks with LQ above LS, before crises minus in calm years (Abstract; Figure 5) |
    | A18. LQ gives a higher Sharpe ratio | inconclusive | [+0.001](#table-portfolios-test) | −0.008 | +0.011 | +0.004 | Sharpe ratio of portfolios, LQ minus LS, with betas from 200 days (Abstract; Table 1) |
    | A26. LQ gives a better value at risk | does not hold | [+0.2%](#table-sharpe-var-portfolios) | −12.9% | +13.3% | +21.0% | Share of portfolios whose value at risk passes its test, LQ minus LS (Abstract; end of Section 4) |
    | B11. CV and skewness each beat kurtosis | inconclusive | [+0.001](#table-time-series-placebo) | −0.006 | +0.007 | +0.038 | The weaker lead in adjusted R², net of that among independent stocks (Abstract; Tables 5–7) |
    | B12. The model fits better than the CAPM | holds | [+0.001](#table-time-series-placebo) | −0.008 | +0.009 | +0.178 | Gain in adjusted R², net of that among independent stocks (Abstract; Table A1) |
    | B16. The bootstrap is more conservative | holds | [+0.001](#table-bootstrap-pvalues) | 0.000 | +0.001 | +0.016 | The bootstrap's p-value minus the F test's, in the closest model (Abstract; Table 9) |
    | B21. The advice pays an investor | inconclusive | [−0.08%](#table-sorts-advice) | −0.42% | +0.25% | – | Monthly alpha of low minus high CV and skewness, bought and held (Section 4) |
- shown: The answer on simulated prices. A simulated market says nothing about the papers, so its results carry no verdicts.
- shown: Figure scorecard-main
6:
- shown: |-
    | Claim | Ours | Lower | Upper | Paper | What we measure |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | A2. No stock's returns are normal | [100%](#table-stoxx-betas-shape) | 100% | 100% | 100% | Share of stocks (Section 4) |
    | A3. Most stocks have negative skewness | [25%](#table-stoxx-betas-shape) | 7% | 43% | 65% | Share of stocks (Section 4) |
    | A6. The two co-skewness measures are correlated | [0.79](#table-stoxx-betas-shape) | 0.72 | 0.85 | – | Correlation across stocks (Section 4) |
    | A7. The three co-kurtosis measures are correlated | [0.69](#table-stoxx-betas-shape) | 0.34 | 0.87 | – | Correlation across stocks, for the least certain pair (Section 4) |
    | A9. Every LQ beta is significant | [100%](#table-stoxx-betas-slopes) | – | – | 100% | Share of stocks (Section 4) |
    | A11. LS and LQ ranks are correlated on nearly all dates | [100%](#table-stoxx-betas-slopes) | 100% | 100% | 97% | Share of dates (Figure 6) |
    | A12. LS and LQ disagree on the riskiest tenth of stocks | [54%](#table-stoxx-betas-slopes) | 48% | 60% | 38% | Share of that tenth on which they agree (Section 4) |
    | A15. LQ portfolios earn more | [+0.04%](#table-portfolios-test) | −0.18% | +0.25% | +0.05% | Mean return a year, LQ minus LS (Table 1) |
    | A16. LQ portfolios are less volatile | [+0.01%](#table-portfolios-test) | −0.24% | +0.26% | −0.45% | Volatility a year, LQ minus LS (Table 1) |
    | A19. LQ portfolios follow the index more closely | [0.000](#table-portfolios-test) | −0.001 | 0.000 | +0.003 | Correlation with the index, LQ minus LS (Table 1) |
    | A20. LQ portfolios trade no more than LS ones, to within 5% | [1.93](#table-portfolios-test) | – | – | 1.00 | Turnover, LQ divided by LS (Table 1) |
    | A22. A longer window gives a higher Sharpe ratio | [0.000](#table-portfolios-test) | −0.014 | +0.015 | +0.226 | LQ's Sharpe ratio, 500-day minus 100-day window, on common dates (Table 1) |
    | A23. The Sharpe ratios of LQ and LS differ significantly in most pairs | [8.4%](#table-sharpe-var-pairs) | 0.0% | 21.9% | 80.0% | Share of pairs of portfolios (Abstract; end of Section 4) |
    | A28. LQ takes co-skewness into account | [0.0000](#table-comoments-coskewness) | – | – | – | Largest change in an LQ beta when co-skewness changes sign (Title; Section 5) |
    | A29. LQ's Sharpe ratio is the higher with a window of 500 days too | [−0.001](#table-portfolios-test) | −0.011 | +0.009 | +0.024 | Sharpe ratio of portfolios, LQ minus LS (Table 1) |
    | B2. The Market and CV factors move together | [0.37](#table-sorts-correlations) | 0.20 | 0.52 | 0.60 | Correlation (Table 2) |
    | B4. The CV and Kurt factors move apart | [0.01](#table-sorts-correlations) | −0.17 | 0.20 | −0.55 | Correlation (Table 2) |
    | B6. The three portfolios with high CV and high Kurt earn less than the others | [−0.11%](#table-sorts-portfolios) | −0.36% | +0.14% | – | Their monthly log return minus that of the other nine (Figure 1) |
    | B8. High-CV portfolios have higher CAPM betas | [0.15](#table-time-series-betas) | 0.08 | 0.22 | 0.30 | Mean beta, high CV minus low (Table 4) |
    | B10. Market betas are within 0.1 of the paper's once CV is in the model | [1.04](#table-time-series-betas) | 1.00 | 1.08 | 0.47 | Mean beta in Model 5 (Table A1) |
    | B13. Several portfolios fail each of the F test's three assumptions | [2](#table-time-series-rejections) | – | – | 3 | Portfolios with the rarest fault, of which the paper has three (Section 3.1.1) |
    | B14. The F test rejects the CAPM | [<0.001](#table-time-series-models) | – | – | 0.038 | p-value (Table 4) |
    | B15. The bootstrap rejects none of the five models | [<0.001](#table-bootstrap-pvalues) | – | – | 0.054 | Smallest p-value (Table 9) |
    | B18. The Market premium is positive | [−0.36%](#table-cross-section-premia) | −1.18% | +0.36% | +1.02% | Monthly premium in Model 5 (Table 8) |
    | B19. The Skew premium is negative | [+0.34%](#table-cross-section-premia) | +0.07% | +0.66% | −0.26% | Monthly premium in Model 5 (Table 8) |
    | B22. The advice pays in averages of log returns, which no investor earns | [−0.10%](#table-sorts-advice) | −0.45% | +0.25% | +0.54% | Monthly alpha of low minus high CV and skewness, in log returns (Section 4) |
    | B23. The F test does not reject Model 5 | [<0.001](#table-time-series-models) | – | – | 0.063 | p-value (Table A1) |
