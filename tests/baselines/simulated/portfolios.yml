0:
- shown: 'Study: simulated prices. Daily prices of 80 stocks, from January 2006 to December 2015. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Statistic | LS | LQ | Difference | Lower 95% | Upper 95% | p | Paper's difference |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Mean return | 12.25% | 12.15% | −0.10% | −0.41% | 0.20% | 0.506 | 0.05% |
    | Volatility | 20.98% | 20.88% | −0.10% | −0.62% | 0.43% | 0.673 | −0.45% |
    | Sharpe ratio | 0.584 | 0.582 | −0.002 | −0.017 | 0.013 | 0.790 | 0.004 |
    | Sharpe ratio after costs | 0.580 | 0.577 | −0.003 | – | – | – | – |
    | Correlation | 0.946 | 0.945 | −0.001 | −0.002 | 0.000 | 0.058 | 0.003 |
    | Realised beta | 0.995 | 0.990 | −0.006 | −0.032 | 0.020 | 0.613 | – |
    | Turnover | 0.042 | 0.062 | 0.020 | – | – | – | 0.000 |
    | Sharpe ratio, Global | 0.574 | 0.596 | 0.023 | −0.040 | 0.086 | 0.475 | 0.042 |
    | Sharpe ratio, M = 100 | 0.499 | 0.498 | −0.001 | −0.016 | 0.014 | 0.900 | 0.003 |
    | Sharpe ratio, M = 500 | 0.720 | 0.709 | −0.011 | −0.025 | 0.002 | 0.105 | 0.024 |
    | LQ's Sharpe ratio, M = 500 minus M = 100 | – | – | 0.011 | −0.009 | 0.030 | 0.295 | – |
- shown: |-
    | Betas | Short sales | Realised beta | Sharpe ratio | LQ's lead | Lower 95% | Upper 95% | p |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | LQ | Banned | 0.80 | 0.70 | – | – | – | – |
    | LS | Banned | 1.01 | 0.51 | 0.19 | 0.08 | 0.30 | 0.001 |
    | LS + shuffled | Banned | 0.77 | 0.67 | 0.03 | −0.05 | 0.10 | 0.473 |
    | LS + random sign | Banned | 0.82 | 0.65 | 0.05 | −0.01 | 0.11 | 0.090 |
    | LQ | Allowed | 0.60 | 0.73 | – | – | – | – |
    | LS | Allowed | 1.01 | 0.51 | 0.22 | 0.01 | 0.44 | 0.042 |
    | LS + shuffled | Allowed | 0.57 | 0.69 | 0.04 | −0.07 | 0.15 | 0.437 |
    | LS + random sign | Allowed | 0.62 | 0.66 | 0.07 | −0.03 | 0.18 | 0.164 |
- shown: Figure portfolios-recorded
3:
- stdout: |
    One euro becomes 0.7987, by hand and in lq.backtest
5:
- shown: |-
    | Statistic | LS | LQ | Difference | Lower 95% | Upper 95% | p | Paper's difference |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Mean return | 18.01% | 18.05% | 0.04% | −0.18% | 0.25% | 0.724 | 0.05% |
    | Volatility | 21.96% | 21.96% | 0.01% | −0.24% | 0.26% | 0.919 | −0.45% |
    | Sharpe ratio | 0.820 | 0.821 | 0.001 | −0.008 | 0.011 | 0.802 | 0.004 |
    | Sharpe ratio after costs | 0.817 | 0.817 | 0.000 | – | – | – | – |
    | Correlation | 0.981 | 0.981 | 0.000 | −0.001 | 0.000 | 0.071 | 0.003 |
    | Realised beta | 0.997 | 0.997 | 0.000 | −0.011 | 0.012 | 0.965 | – |
    | Turnover | 0.025 | 0.048 | 0.023 | – | – | – | 0.000 |
    | Sharpe ratio, Global | 1.428 | 1.444 | 0.016 | −0.011 | 0.043 | 0.248 | 0.042 |
    | Sharpe ratio, M = 100 | 0.759 | 0.762 | 0.004 | −0.006 | 0.013 | 0.460 | 0.003 |
    | Sharpe ratio, M = 500 | 0.746 | 0.745 | −0.001 | −0.011 | 0.009 | 0.863 | 0.024 |
    | LQ's Sharpe ratio, M = 500 minus M = 100 | – | – | 0.000 | −0.014 | 0.015 | 0.955 | – |
7:
- shown: Figure portfolios-main
8:
- shown: |-
    | Betas | Short sales | Realised beta | Sharpe ratio | LQ's lead | Lower 95% | Upper 95% | p |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | LQ | Banned | 0.80 | 0.65 | – | – | – | – |
    | LS | Banned | 0.99 | 0.80 | −0.15 | −0.29 | −0.01 | 0.031 |
    | LS + shuffled | Banned | 0.80 | 0.64 | 0.01 | −0.12 | 0.15 | 0.867 |
    | LS + random sign | Banned | 0.81 | 0.64 | 0.01 | −0.09 | 0.12 | 0.837 |
    | LQ | Allowed | 0.56 | 0.44 | – | – | – | – |
    | LS | Allowed | 0.99 | 0.80 | −0.37 | −0.68 | −0.05 | 0.023 |
    | LS + shuffled | Allowed | 0.55 | 0.31 | 0.13 | −0.12 | 0.38 | 0.316 |
    | LS + random sign | Allowed | 0.60 | 0.39 | 0.05 | −0.16 | 0.26 | 0.636 |
- shown: The answer on simulated prices. With nearly equal weights, LQ's Sharpe ratio minus LS's is +0.001 (95% interval −0.008
    to +0.011). With minimum variance and no short sales it is −0.150 (95% interval −0.286 to −0.014), and against LS betas
    with shuffled noise +0.012 (95% interval −0.124 to +0.148).
10:
- shown: |-
    | Design | Beta | Mean return | Volatility | Semideviation | Sharpe ratio | Correlation | Turnover |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Global | LS | 16.933 | 13.213 | 0.532 | 1.282 | 0.966 | – |
    | Global | LQ | 17.319 | 13.347 | 0.537 | 1.298 | 0.966 | – |
    | Global | LS, paper | 4.963 | 23.821 | 0.969 | 0.242 | 0.899 | – |
    | Global | LQ, paper | 5.884 | 22.955 | 0.933 | 0.284 | 0.908 | – |
    | M = 100 | LS | 11.244 | 21.685 | 0.918 | 0.519 | 0.980 | 0.045 |
    | M = 100 | LQ | 11.315 | 21.658 | 0.916 | 0.522 | 0.980 | 0.077 |
    | M = 100 | LS, paper | 1.946 | 29.013 | 1.073 | 0.066 | 0.797 | 0.144 |
    | M = 100 | LQ, paper | 1.995 | 28.993 | 1.065 | 0.069 | 0.810 | 0.143 |
    | M = 200 | LS | 12.684 | 21.883 | 0.923 | 0.580 | 0.980 | 0.025 |
    | M = 200 | LQ | 12.729 | 21.891 | 0.922 | 0.581 | 0.980 | 0.048 |
    | M = 200 | LS, paper | 2.283 | 27.075 | 1.056 | 0.089 | 0.823 | 0.115 |
    | M = 200 | LQ, paper | 2.333 | 26.622 | 1.036 | 0.093 | 0.826 | 0.115 |
    | M = 500 | LS | 11.321 | 22.363 | 0.943 | 0.506 | 0.981 | 0.011 |
    | M = 500 | LQ | 11.333 | 22.417 | 0.945 | 0.505 | 0.981 | 0.023 |
    | M = 500 | LS, paper | 6.748 | 24.943 | 0.974 | 0.974 | 0.859 | 0.058 |
    | M = 500 | LQ, paper | 7.219 | 24.469 | 0.953 | 0.953 | 0.861 | 0.058 |
    | M = 200, 5 stocks | LS | 12.636 | 24.557 | 1.049 | 0.514 | 0.878 | 0.094 |
    | M = 200, 5 stocks | LQ | 12.898 | 24.660 | 1.052 | 0.520 | 0.876 | 0.173 |
12:
- shown: |-
    | Design | Source | Mean return | Volatility | Semideviation | Sharpe ratio | Correlation |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: |
    | Global | Ours | 69% | 40% | 40% | 74% | 57% |
    | Global | Paper | 58% | 74% | 70% | 57% | 56% |
    | M = 100 | Ours | 59% | 53% | 55% | 64% | 30% |
    | M = 100 | Paper | 53% | 62% | 60% | 53% | 55% |
    | M = 200 | Ours | 56% | 47% | 51% | 57% | 27% |
    | M = 200 | Paper | 55% | 61% | 63% | 57% | 57% |
    | M = 500 | Ours | 53% | 44% | 45% | 48% | 31% |
    | M = 500 | Paper | 52% | 69% | 68% | 61% | 61% |
