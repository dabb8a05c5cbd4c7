0:
- shown: 'Study: European prices. Daily prices of 148 stocks, from January 2001 to December 2015.'
4:
- shown: |-
    | Design | Differ | Lower 95% | Upper 95% | LQ is higher | LS is higher |
    | :--- | ---: | ---: | ---: | ---: | ---: |
    | Global | 0.3% | 0.0% | 25.4% | 0.3% | 0.0% |
    | M = 100 | 4.9% | 0.0% | 17.3% | 2.5% | 2.4% |
    | M = 200 | 6.0% | 0.0% | 17.7% | 2.9% | 3.1% |
    | M = 500 | 15.4% | 0.0% | 31.1% | 2.0% | 13.4% |
    | Paper | 80.0% | – | – | – | – |
- shown: Figure sharpe-var-main
5:
- stdout: |
    p-value 0.474 by hand, 0.446 from lqlib
7:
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
8:
- stdout: |
    Tomorrow's VaR is 3.00%, by hand and from lqlib
9:
- shown: |-
    | Moments in | Level | Days exceeded | Pass | Shortfall, actual over forecast | Change in quantile loss | Lower 95% | Upper 95% |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Neither | 95% | 4.56% | 70% | 1.16 | – | – | – |
    | Beta | 95% | 4.40% | 59% | 1.16 | +1.5% | +0.7% | +2.3% |
    | Quantile | 95% | 5.35% | 72% | 1.01 | +0.8% | −0.4% | +2.1% |
    | Both | 95% | 5.09% | 78% | 1.01 | +1.7% | +0.9% | +2.5% |
    | Neither | 99% | 1.67% | 10% | 1.21 | – | – | – |
    | Beta | 99% | 1.61% | 21% | 1.21 | +0.7% | −0.2% | +1.7% |
    | Quantile | 99% | 1.31% | 59% | 1.08 | +1.8% | −2.5% | +6.2% |
    | Both | 99% | 1.26% | 63% | 1.09 | +3.9% | −0.6% | +8.4% |
