0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
- shown: |-
    | No. | Claim | Verdict | What we measure | Paper | Ours |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | [A13](#which-beta-how) | LQ captures exposure to the market better than LS in turmoil (Abstract; Section 5) | does not hold | LQ's squared hedging error above LS's, on the market's worst days | – | +43.9% \[+28.4%, +62.0%\] |
    | [A14](#stoxx-betas-crises) | LQ rises above LS in the year before a crisis (Abstract; Figure 5) | inconclusive | Share of stocks with LQ above LS, before crises minus in calm years | – | 0% \[−11%, +10%\]; could detect 15% |
    | [A18](#portfolios-test) | Portfolios with a beta of one have a higher Sharpe ratio under LQ (Abstract; Table 1) | inconclusive | Sharpe ratio of portfolios, LQ minus LS | +0.0040 | −0.0052 \[−0.0209, +0.0104\]; could detect 0.0223 |
    | [A26](#sharpe-var-portfolios) | Value at risk is more accurate under LQ (Abstract; end of Section 4) | does not hold | Share of portfolios whose value at risk passes its test, LQ minus LS | +21.0% | +0.2% \[−8.2%, +8.6%\] |
    | [B11](#time-series-placebo) | The CV and skewness factors each add more to the CAPM's fit than kurtosis does (Abstract; Tables 5–7) | inconclusive | The weaker lead in adjusted R², minus that expected under the CAPM | +0.038 | +0.007 \[−0.009, +0.022\]; could detect 0.022 |
    | [B12](#time-series-placebo) | Model 5, with the market, CV and skewness, explains more than the CAPM (Section 4; Table A1) | holds | Gain in adjusted R², minus the gain expected under the CAPM | +0.178 | +0.104 \[+0.058, +0.150\] |
    | [B21](#sorts-advice) | Buying low CV and low skewness, and selling the opposite, pays before costs (Section 4; Table 4) | does not hold | Monthly alpha of low minus high CV and skewness, bought and held | +0.54% | −0.31% \[−0.94%, +0.32%\] |
    | [B22](#sorts-advice) | The same advice pays in the paper's averages of log returns (Section 4; Table 4) | holds | Monthly alpha of low minus high CV and skewness, in log returns | +0.54% | +1.06% \[+0.53%, +1.60%\] |
- shown: Figure scorecard-recorded
4:
- shown: Figure scorecard-main
- shown: |-
    | No. | Claim | What we measure | Paper | Ours |
    | :--- | :--- | :--- | :--- | :--- |
    | [A13](#which-beta-how) | LQ captures exposure to the market better than LS in turmoil (Abstract; Section 5) | LQ's squared hedging error above LS's, on the market's worst days | – | +36.0% \[+11.9%, +88.0%\] |
    | [A14](#stoxx-betas-crises) | LQ rises above LS in the year before a crisis (Abstract; Figure 5) | Share of stocks with LQ above LS, before crises minus in calm years | – | −7% \[−14%, +1%\] |
    | [A18](#portfolios-test) | Portfolios with a beta of one have a higher Sharpe ratio under LQ (Abstract; Table 1) | Sharpe ratio of portfolios, LQ minus LS | +0.0040 | +0.0011 \[−0.0083, +0.0106\] |
    | [A26](#sharpe-var-portfolios) | Value at risk is more accurate under LQ (Abstract; end of Section 4) | Share of portfolios whose value at risk passes its test, LQ minus LS | +21.0% | +0.2% \[−12.9%, +13.3%\] |
    | [B11](#time-series-placebo) | The CV and skewness factors each add more to the CAPM's fit than kurtosis does (Abstract; Tables 5–7) | The weaker lead in adjusted R², minus that expected under the CAPM | +0.038 | +0.001 \[−0.006, +0.007\] |
    | [B12](#time-series-placebo) | Model 5, with the market, CV and skewness, explains more than the CAPM (Section 4; Table A1) | Gain in adjusted R², minus the gain expected under the CAPM | +0.178 | +0.001 \[−0.008, +0.009\] |
    | [B21](#sorts-advice) | Buying low CV and low skewness, and selling the opposite, pays before costs (Section 4; Table 4) | Monthly alpha of low minus high CV and skewness, bought and held | +0.54% | −0.08% \[−0.42%, +0.25%\] |
    | [B22](#sorts-advice) | The same advice pays in the paper's averages of log returns (Section 4; Table 4) | Monthly alpha of low minus high CV and skewness, in log returns | +0.54% | −0.10% \[−0.45%, +0.25%\] |
- shown: A simulated market says nothing about the papers, so its results carry no verdicts.
5:
- stdout: |
    LQ's squared error above that of LS: +36.0%
    95% interval: +11.9% to +88.0%
7:
- shown: |-
    | Market | A13: LQ hedges better in turmoil | A14: LQ warns of crises | A18: LQ gives a higher Sharpe ratio | A26: LQ gives a better value at risk |
    | :--- | :--- | :--- | :--- | :--- |
    | Europe | does not hold: +43.9% \[+28.4%, +62.0%\] | inconclusive: 0% \[−11%, +10%\] | inconclusive: −0.0052 \[−0.0209, +0.0104\] | does not hold: +0.2% \[−8.2%, +8.6%\] |
    | Swedish stocks | does not hold: +59.5% \[+31.6%, +103.7%\] | inconclusive: −1% \[−8%, +5%\] | holds: +0.6813 \[+0.5460, +0.8166\] | does not hold: −47.0% \[−86.1%, −7.9%\] |
    | Dow Jones 30 | does not hold: +19.9% \[+13.0%, +28.8%\] | inconclusive: +1% \[−11%, +14%\] | inconclusive: −0.0255 \[−0.0638, +0.0128\] | does not hold: −25.0% \[−56.0%, +6.0%\] |
    | US stocks, 2006–2014 | does not hold: +48.8% \[+41.6%, +54.5%\] | inconclusive: +1% \[−4%, +5%\] | inconclusive: −0.0035 \[−0.0229, +0.0159\] | does not hold: +1.0% \[−6.9%, +8.9%\] |
    | US stocks, 2015–2020 | inconclusive: +60.3% \[−32.0%, +1190.1%\] | inconclusive: −4% \[−15%, +6%\] | inconclusive: +0.0356 \[−0.0014, +0.0726\] | does not hold: +1.0% \[−7.4%, +9.4%\] |
    | Hong Kong stocks | does not hold: +20.9% \[+9.8%, +35.8%\] | inconclusive: +5% \[−13%, +23%\] | inconclusive: +0.0347 \[−0.0111, +0.0804\] | does not hold: 0.0% \[−20.6%, +20.6%\] |
    | US industries | does not hold: +12.7% \[+8.5%, +17.9%\] | inconclusive: −3% \[−12%, +6%\] | inconclusive: +0.0075 \[−0.0024, +0.0175\] | does not hold: −3.0% \[−22.9%, +16.9%\] |
    | Pooled | does not hold: +37.0% \[+20.7%, +225.5%\] | inconclusive: 0% \[−5%, +4%\] | holds: +0.1217 \[+0.0952, +0.1481\] | does not hold: −12.2% \[−22.0%, −2.4%\] |
- shown: |-
    | Market | B11: CV and skewness each beat kurtosis | B12: CV and skewness improve on the CAPM | B21: Paper B's advice pays an investor | B22: Paper B's advice pays in log returns |
    | :--- | :--- | :--- | :--- | :--- |
    | Europe | inconclusive: +0.007 \[−0.009, +0.022\] | holds: +0.104 \[+0.058, +0.150\] | does not hold: −0.31% \[−0.94%, +0.32%\] | holds: +1.06% \[+0.53%, +1.60%\] |
    | North American firms | inconclusive: +0.010 \[−0.006, +0.027\] | holds: +0.049 \[+0.021, +0.077\] | does not hold: −0.06% \[−0.62%, +0.50%\] | inconclusive: +0.23% \[−0.31%, +0.78%\] |
    | Japanese firms | inconclusive: −0.006 \[−0.018, +0.006\] | holds: +0.057 \[+0.030, +0.084\] | does not hold: −0.02% \[−0.52%, +0.49%\] | inconclusive: +0.11% \[−0.39%, +0.61%\] |
    | Emerging-market firms | does not hold: −0.005 \[−0.010, 0.000\] | holds: +0.017 \[+0.008, +0.026\] | does not hold: −0.22% \[−0.74%, +0.29%\] | inconclusive: +0.17% \[−0.36%, +0.71%\] |
    | Pooled | inconclusive: 0.000 \[−0.008, +0.008\] | holds: +0.041 \[+0.028, +0.054\] | does not hold: −0.10% \[−0.46%, +0.26%\] | does not hold: +0.17% \[−0.17%, +0.52%\] |
8:
- shown: |-
    | No. | Claim | What we measure | Paper | Ours |
    | :--- | :--- | :--- | :--- | :--- |
    | [A1](#stoxx-betas-normality) | The Kolmogorov-Smirnov test rejects normality for every stock (Section 4) | Share of stocks | 100% | 100% \[100%, 100%\] |
    | [A2](#stoxx-betas-normality) | The Shapiro-Wilk test rejects normality for every stock (Section 4) | Share of stocks | 100% | 100% \[100%, 100%\] |
    | [A3](#stoxx-betas-normality) | Most stocks have negative skewness (Section 4) | Share of stocks | 65% | 25% \[5%, 45%\] |
    | [A4](#stoxx-betas-normality) | Nearly all stocks have excess kurtosis (Section 4) | Share of stocks | 95% | 100% \[100%, 100%\] |
    | [A5](#stoxx-betas-normality) | The index has an excess kurtosis of two, give or take one (Section 4) | Excess kurtosis | 2.07 | 3.73 |
    | [A6](#stoxx-betas-comoments) | The two co-skewness measures are correlated (Section 4) | Correlation across stocks | – | 0.79 \[0.72, 0.84\] |
    | [A7](#stoxx-betas-comoments) | The three co-kurtosis measures are correlated (Section 4) | Correlation across stocks, for the least certain pair of measures | – | 0.69 \[0.33, 0.87\] |
    | [A8](#stoxx-betas-significance) | Every LS slope is significant (Section 4) | Share of stocks | 100% | 100% \[100%, 100%\] |
    | [A9](#stoxx-betas-significance) | Every LQ slope is significant in the Monte Carlo test (Section 4) | Share of stocks | 100% | 100% |
    | [A10](#stoxx-betas-significance) | Most LQ slopes are significant in the bootstrap (End of Section 4) | Share of stocks | 93% | 98% |
    | [A11](#stoxx-betas-ranks) | LS and LQ ranks are correlated on nearly all dates (Figure 6) | Share of dates | 97% | 100% \[100%, 100%\] |
    | [A12](#stoxx-betas-ranks) | LS and LQ disagree on the riskiest tenth of stocks (Section 4) | Share of that tenth on which they agree | 38% | 54% \[48%, 60%\] |
    | [A15](#portfolios-test) | LQ portfolios earn more (Section 5; Table 1) | Mean return, LQ minus LS, in percentage points a year | +0.0500 | +0.0384 \[−0.1797, +0.2565\] |
    | [A16](#portfolios-test) | LQ portfolios are less volatile (Section 5; Table 1) | Volatility, LQ minus LS, in percentage points a year | −0.4530 | +0.0108 \[−0.2364, +0.2579\] |
    | [A17](#portfolios-test) | LQ portfolios have less downside risk (Section 5; Table 1) | Semideviation, LQ minus LS, in percentage points a day | −0.0200 | −0.0007 \[−0.0101, +0.0088\] |
    | [A19](#portfolios-test) | LQ portfolios follow the index more closely (Section 5; Table 1) | Correlation with the index, LQ minus LS | +0.0030 | −0.0003 \[−0.0006, +0.0001\] |
    | [A20](#portfolios-windows) | LQ portfolios trade no more than LS ones, to within 5% (Table 1) | Turnover, LQ divided by LS | 1.00 | 1.93 |
    | [A22](#portfolios-windows) | A longer window gives a higher Sharpe ratio (Table 1) | LQ's Sharpe ratio, 500-day minus 100-day window, on common dates | +0.226 | +0.001 \[−0.014, +0.015\] |
    | [A23](#sharpe-var-pairs) | The Sharpe ratios of LQ and LS differ significantly in most pairs (End of Section 4) | Share of pairs of portfolios | 80.0% | 8.8% \[0.0%, 22.2%\] |
    | [A24](#sharpe-var-pairs) | LQ's Sharpe ratio is the higher in most pairs (Table 2) | Share of pairs of portfolios | 57.0% | 55.1% \[24.7%, 79.9%\] |
    | [A25](#sharpe-var-portfolios) | LQ's value at risk passes Kupiec's test for nearly all portfolios (End of Section 4) | Share of portfolios | 93.0% | 99.6% \[39.2%, 100.0%\] |
    | [A28](#comoments-coskewness) | LQ takes co-skewness into account (Title; Section 5) | Largest change in an LQ beta when co-skewness changes sign | – | 0.0000 |
- shown: |-
    | No. | Claim | What we measure | Paper | Ours |
    | :--- | :--- | :--- | :--- | :--- |
    | [B2](#sorts-factors) | The Market and CV factors move together (Table 2) | Correlation | 0.60 | 0.37 \[0.20, 0.52\] |
    | [B3](#sorts-factors) | The Market and Kurt factors move apart (Table 2) | Correlation | −0.42 | 0.23 \[0.05, 0.40\] |
    | [B4](#sorts-factors) | The CV and Kurt factors move apart (Table 2) | Correlation | −0.55 | 0.01 \[−0.17, 0.20\] |
    | [B5](#sorts-portfolios) | Portfolios 1-1-2, 1-2-1, 2-1-1 earn more than the others (Figure 1) | Their monthly log return minus that of the other nine | – | −0.18% \[−0.38%, +0.02%\] |
    | [B6](#sorts-portfolios) | Portfolios 2-2-1, 2-2-2, 2-2-3 earn less than the others (Figure 1) | Their monthly log return minus that of the other nine | – | −0.11% \[−0.36%, +0.14%\] |
    | [B7](#time-series-coefficients) | All twelve market betas are significantly positive in every model (Table 9) | Fewest such betas in any model | 12 | 12 |
    | [B8](#time-series-coefficients) | High-CV portfolios have higher CAPM betas (Table 4) | Mean beta, high CV minus low | 0.30 | 0.15 \[0.08, 0.22\] |
    | [B10](#time-series-coefficients) | Market betas settle near one half once CV is in the model (Table A1) | Mean beta in Model 5 | 0.47 | 1.04 \[1.00, 1.08\] |
    | [B13](#time-series-residuals) | CAPM residuals are non-normal, autocorrelated and heteroskedastic, each in three portfolios or more (Section 3.1.1) | Portfolios with the rarest of these faults | 3 | 2 |
    | [B14](#time-series-models) | The F test rejects the CAPM (Table 4) | p-value | 0.038 | \<0.001 |
    | [B15](#bootstrap-grs) | The bootstrap rejects none of the five models (Table 9) | Smallest p-value | 0.054 | \<0.001 |
    | [B16](#bootstrap-grs) | The bootstrap is more conservative than the F test in every model (Abstract; Table 9) | Bootstrap p-value minus the F test's, in the closest model | +0.016 | +0.001 |
    | [B17](#bootstrap-blocks) | Drawing single months narrows the bootstrap's intervals (Section 2.2.2) | Their width divided by that with blocks of two months | – | 1.002 |
    | [B18](#cross-section-premia) | The market's premium is positive (Table 8) | Monthly premium, in log returns | +1.02% | −0.36% \[−1.18%, +0.36%\] |
    | [B19](#cross-section-premia) | The Skew premium is negative (Table 8) | Monthly premium, in log returns | −0.26% | +0.34% \[+0.07%, +0.66%\] |
    | [B20](#cross-section-premia) | CV earns no premium (Table 8) | Monthly premium, in log returns | −0.15% | 0.00% \[−0.23%, +0.22%\] |
    | [B23](#time-series-models) | The F test does not reject Model 5 (Table A1) | p-value | 0.063 | \<0.001 |
