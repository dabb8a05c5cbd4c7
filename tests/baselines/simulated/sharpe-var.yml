0:
- shown: 'Study: simulated prices. Daily prices of 80 stocks, from January 2006 to December 2015. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Design | Differ | Lower 95% | Upper 95% | LQ is higher | LS is higher |
    | :--- | ---: | ---: | ---: | ---: | ---: |
    | Global | 0.3% | 0.0% | 25.4% | 0.3% | 0.0% |
    | M = 100 | 4.9% | 0.0% | 17.3% | 2.5% | 2.4% |
    | M = 200 | 6.0% | 0.0% | 17.7% | 2.9% | 3.1% |
    | M = 500 | 15.4% | 0.0% | 31.1% | 2.0% | 13.4% |
    | Paper | 80.0% | – | – | – | – |
- shown: |-
    | Series | Pass, LS | Pass, LQ | LQ minus LS | Lower 95% | Upper 95% | Days exceeded, LS | LQ's VaR above LS's |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Portfolios, M = 100 | 95.3% | 97.5% | 2.2% | −9.3% | 13.7% | 5.4% | 0.0% |
    | Portfolios, M = 200 | 96.9% | 96.2% | −0.7% | −9.0% | 7.6% | 5.4% | −0.2% |
    | Portfolios, M = 500 | 97.7% | 91.3% | −6.4% | −17.6% | 4.8% | 5.4% | −0.2% |
    | Stocks, M = 100 | 77.7% | 63.5% | −14.2% | −21.9% | −6.4% | 4.7% | 3.6% |
    | Stocks, M = 200 | 70.1% | 59.2% | −10.9% | −19.3% | −2.4% | 4.6% | 3.6% |
    | Stocks, M = 500 | 66.0% | 59.2% | −6.8% | −13.4% | −0.2% | 4.5% | 3.5% |
    | Paper | 72.0% | 93.0% | 21.0% | – | – | – | – |
- shown: Figure sharpe-var-recorded
4:
- shown: |-
    | Design | Differ | Lower 95% | Upper 95% | LQ is higher | LS is higher |
    | :--- | ---: | ---: | ---: | ---: | ---: |
    | Global | 0.3% | 0.0% | 19.0% | 0.2% | 0.1% |
    | M = 100 | 6.7% | 0.0% | 18.0% | 5.9% | 0.8% |
    | M = 200 | 8.4% | 0.0% | 21.9% | 6.3% | 2.1% |
    | M = 500 | 4.5% | 0.0% | 19.3% | 2.1% | 2.4% |
    | Paper | 80.0% | – | – | – | – |
- shown: Figure sharpe-var-main
5:
- stdout: |
    p-value 0.474 by hand, 0.446 from lqlib
7:
- shown: |-
    | Series | Pass, LS | Pass, LQ | LQ minus LS | Lower 95% | Upper 95% | Days exceeded, LS | LQ's VaR above LS's |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Portfolios, M = 100 | 99.7% | 99.9% | 0.2% | −11.0% | 11.4% | 4.6% | −0.6% |
    | Portfolios, M = 200 | 99.6% | 99.8% | 0.2% | −12.9% | 13.3% | 4.6% | −0.5% |
    | Portfolios, M = 500 | 0.5% | 1.8% | 1.3% | −5.7% | 8.3% | 3.6% | −0.1% |
    | Stocks, M = 100 | 92.5% | 86.2% | −6.2% | −13.7% | 1.2% | 4.7% | 2.1% |
    | Stocks, M = 200 | 96.2% | 85.0% | −11.3% | −19.9% | −2.6% | 4.7% | 1.9% |
    | Stocks, M = 500 | 83.8% | 81.2% | −2.5% | −13.0% | 8.0% | 4.5% | 1.6% |
    | Paper | 72.0% | 93.0% | 21.0% | – | – | – | – |
- shown: The answer on simulated prices. The Sharpe ratios with LQ and LS betas differ significantly in 8% of pairs, where
    chance gives 5%. The value at risk passes Kupiec's test for 100% of LQ portfolios and 100% of LS ones (95% interval for
    the difference −13% to +13%).
8:
- stdout: |
    Tomorrow's VaR is 3.00%, by hand and from lqlib
9:
- shown: |-
    | Moments in | Level | Days exceeded | Pass | Shortfall, actual over forecast | Change in quantile loss | Lower 95% | Upper 95% |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Neither | 95% | 4.71% | 96% | 1.10 | – | – | – |
    | Beta | 95% | 4.65% | 85% | 1.10 | +1.2% | +0.4% | +2.1% |
    | Quantile | 95% | 5.35% | 90% | 1.01 | +1.0% | 0.0% | +2.0% |
    | Both | 95% | 5.25% | 89% | 1.02 | +2.0% | +0.3% | +3.6% |
    | Neither | 99% | 1.54% | 31% | 1.11 | – | – | – |
    | Beta | 99% | 1.55% | 34% | 1.11 | +1.5% | +0.5% | +2.4% |
    | Quantile | 99% | 1.28% | 84% | 1.04 | +3.5% | +1.8% | +5.1% |
    | Both | 99% | 1.31% | 74% | 1.05 | +6.1% | +4.0% | +8.2% |
