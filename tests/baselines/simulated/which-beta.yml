0:
- shown: 'Study: simulated prices. Daily prices of 80 stocks, from January 2006 to December 2015. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Estimator | Hedge, all days | p (all days) | Hedge, worst days | p (worst days) | Forecast | p (forecast) |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | L1 | −0.2% | 1.000 | −0.3% | 1.000 | −2.7% | 1.000 |
    | L1.5 | −0.2% | 0.360 | −0.7% | 0.245 | −5.1% | 0.160 |
    | L3 | +2.4% | 0.012 | +9.0% | 0.005 | +60.9% | 0.003 |
    | LQ | +9.3% | 0.002 | +35.5% | 0.003 | +238.7% | \<0.001 |
    | L5 | +19.0% | 0.001 | +72.4% | 0.002 | +486.7% | \<0.001 |
    | L6 | +28.8% | 0.001 | +108.8% | 0.002 | +732.7% | \<0.001 |
    | Huber | −0.3% | 0.360 | −0.9% | 0.245 | −6.3% | 0.135 |
    | Theil-Sen | −0.1% | 1.000 | +0.1% | 1.000 | −3.0% | 1.000 |
    | Vasicek | −0.3% | 0.015 | −1.4% | 0.032 | −8.1% | 0.025 |
    | Welch | −0.4% | 0.061 | −1.9% | 0.028 | −10.5% | 0.020 |
    | Welch, decayed | −0.6% | 0.256 | −2.3% | 0.188 | −16.1% | 0.080 |
    | Always one | +3.4% | 0.095 | +8.3% | 0.245 | +75.3% | 0.099 |
- shown: |-
    | Scored on | LQ | Lower 95% | Upper 95% | Years | Years won | Placebo |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | All days | +9.3% | +6.1% | +13.0% | 14 | 0 | +7.2% |
    | Worst days | +35.5% | +21.5% | +54.6% | 14 | 0 | +27.5% |
    | Best days | +29.9% | +18.3% | +43.1% | 14 | 0 | +23.6% |
    | Crisis years | +7.8% | −3.1% | +19.7% | 4 | 0 | +5.5% |
    | Other years | +9.9% | +5.9% | +14.7% | 10 | 0 | +7.9% |
    | All days, with possible splits | +11.8% | +7.2% | +19.0% | 14 | 0 | – |
- shown: |-
    | Market | Next beta | p (next) | Placebo | Crash beta | p (crash) | Difference | p (difference) |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Europe | −0.15 | 0.003 | −0.07 | −0.14 | 0.003 | 0.00 | 0.630 |
    | Swedish stocks | −0.08 | \<0.001 | −0.06 | −0.06 | \<0.001 | 0.02 | 0.134 |
    | Dow Jones 30 | −0.18 | 0.001 | −0.10 | −0.21 | 0.002 | −0.03 | 0.488 |
    | US stocks, 2006–2014 | −0.13 | 0.037 | −0.09 | −0.12 | 0.028 | 0.00 | 0.663 |
    | US stocks, 2015–2020 | −0.09 | 0.140 | −0.09 | −0.11 | 0.101 | −0.02 | 0.481 |
    | Hong Kong stocks | −0.11 | 0.060 | −0.10 | −0.05 | 0.252 | 0.06 | 0.050 |
    | US industries | −0.11 | 0.376 | −0.13 | −0.16 | 0.267 | −0.05 | 0.555 |
- shown: Figure which-beta-recorded
5:
- shown: Figure which-beta-main
- shown: |-
    | Estimator | Hedge, all days | p (all days) | Hedge, worst days | p (worst days) | Forecast | p (forecast) |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | L1 | 0.0% | 0.717 | +0.3% | 0.940 | +0.1% | 0.981 |
    | L1.5 | −0.1% | 0.194 | −0.2% | 0.862 | −8.3% | 0.149 |
    | L3 | +1.9% | 0.151 | +7.0% | 0.080 | +146.1% | 0.015 |
    | LQ | +10.9% | 0.194 | +36.0% | 0.096 | +632.6% | 0.007 |
    | L5 | +22.8% | 0.194 | +72.2% | 0.077 | +1356.9% | 0.004 |
    | L6 | +33.6% | 0.179 | +105.9% | 0.060 | +2118.3% | 0.003 |
    | Huber | −0.1% | 0.199 | −0.2% | 0.940 | −9.9% | 0.166 |
    | Theil-Sen | −0.1% | 0.470 | 0.0% | 1.000 | −6.7% | 0.362 |
    | Vasicek | 0.0% | 0.259 | −0.2% | 0.129 | −4.3% | 0.261 |
    | Welch | 0.0% | 0.199 | −0.2% | 0.289 | −3.2% | 0.166 |
    | Welch, decayed | −0.1% | 0.259 | −0.5% | 0.159 | −9.9% | 0.261 |
    | Always one | +7.5% | 0.003 | +29.0% | 0.002 | +797.7% | \<0.001 |
- shown: The answer on simulated prices. Over 9 years, the squared forecast error of Welch's decayed beta is 9.9% below that
    of LS (95% interval −21.6% to +1.4%). The least-quartic beta's squared hedging error is 10.9% above that of LS (95% interval
    +2.2% to +27.5%).
6:
- shown: 'These markets show their recorded results: Swedish stocks; the Dow Jones 30; US stocks, 2006–2014; US stocks, 2015–2020;
    Hong Kong stocks; US industries.'
- shown: |-
    | Market | Forecast | Forecast, lower | Forecast, upper | Forecast, no decay | Hedge | Hedge, lower | Hedge, upper |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | This study | −9.9% | −21.6% | +1.4% | −3.2% | −0.09% | −0.21% | +0.02% |
    | Swedish stocks | −29.6% | −39.7% | −18.3% | −24.5% | −0.36% | −0.57% | −0.18% |
    | Dow Jones 30 | −15.8% | −22.0% | −9.9% | −8.1% | −0.47% | −0.85% | −0.20% |
    | US stocks, 2006–2014 | −29.9% | −50.5% | −13.0% | −12.0% | −1.46% | −4.16% | +0.04% |
    | US stocks, 2015–2020 | −20.4% | −84.8% | +63.7% | −11.4% | −0.78% | −6.95% | +1.84% |
    | Hong Kong stocks | −14.7% | −28.1% | −1.8% | −4.7% | −0.34% | −0.68% | −0.04% |
    | US industries | −9.1% | −14.3% | −3.6% | −1.1% | −0.42% | −0.74% | −0.10% |
7:
- shown: Figure which-beta-limits
8:
- shown: |-
    | Scored on | LQ | Lower 95% | Upper 95% | Years | Years won | Placebo |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | All days | +10.9% | +2.2% | +27.5% | 9 | 0 | +10.0% |
    | Worst days | +36.0% | +11.9% | +88.0% | 9 | 0 | +32.6% |
    | Best days | +46.8% | +12.1% | +130.6% | 9 | 0 | +42.6% |
    | Crisis years | +32.2% | – | – | 2 | 0 | +32.2% |
    | Other years | +5.4% | −1.7% | +21.8% | 7 | 0 | +4.4% |
    | All days, with possible splits | +11.4% | +2.8% | +27.9% | 9 | 0 | – |
9:
- stdout: |
    The slope on LQ minus LS in 2015 is -0.26.
10:
- shown: 'These markets show their recorded results: Swedish stocks; the Dow Jones 30; US stocks, 2006–2014; US stocks, 2015–2020;
    Hong Kong stocks; US industries.'
- shown: |-
    | Market | Next beta | p (next) | Placebo | Crash beta | p (crash) | Difference | p (difference) |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | This study | −0.14 | 0.003 | −0.13 | −0.14 | 0.031 | 0.00 | 1.000 |
    | Swedish stocks | −0.08 | \<0.001 | −0.06 | −0.06 | \<0.001 | 0.02 | 0.134 |
    | Dow Jones 30 | −0.18 | 0.001 | −0.10 | −0.21 | 0.002 | −0.03 | 0.488 |
    | US stocks, 2006–2014 | −0.13 | 0.037 | −0.09 | −0.12 | 0.028 | 0.00 | 0.663 |
    | US stocks, 2015–2020 | −0.09 | 0.140 | −0.09 | −0.11 | 0.101 | −0.02 | 0.481 |
    | Hong Kong stocks | −0.11 | 0.060 | −0.10 | −0.05 | 0.252 | 0.06 | 0.050 |
    | US industries | −0.11 | 0.376 | −0.13 | −0.16 | 0.267 | −0.05 | 0.555 |
11:
- shown: 'These markets show their recorded results: Swedish stocks; the Dow Jones 30; US stocks, 2006–2014; US stocks, 2015–2020;
    Hong Kong stocks; US industries.'
- shown: |-
    | Estimator | Squared, all days | Squared, lower | Squared, upper | Fourth power, worst days | Fourth, lower | Fourth, upper |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | LQ | +10.9% | +2.2% | +27.5% | +125.8% | +19.0% | +510.5% |
    | LQ, shrunk | +0.9% | +0.3% | +1.9% | +5.0% | +0.9% | +11.9% |
    | LQ, winsorised | +0.4% | +0.2% | +0.7% | +1.0% | +0.3% | +1.6% |
    | Co-kurtosis | +0.5% | +0.3% | +0.7% | +2.6% | +1.4% | +3.6% |
    | Welch, decayed | −0.1% | −0.2% | 0.0% | 0.0% | −2.2% | +2.6% |
