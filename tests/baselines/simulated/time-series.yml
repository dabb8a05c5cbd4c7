0:
- shown: 'Study: simulated prices. Monthly prices of 240 stocks, from January 2008 to February 2018. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Model | Adj. R² | Adj. R², paper | GRS | GRS, paper | F test p | F test p, paper | Sign-flip p |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | 1: Market | 0.662 | 0.642 | 3.55 | 1.94 | \<0.001 | 0.038 | 0.005 |
    | 2: Market, CV | 0.787 | 0.791 | 2.46 | 1.94 | 0.008 | 0.038 | 0.078 |
    | 3: Market, Kurt | 0.672 | 0.656 | 2.68 | 1.77 | 0.004 | 0.065 | 0.020 |
    | 4: Market, Skew | 0.682 | 0.695 | 3.22 | 1.80 | \<0.001 | 0.051 | 0.007 |
    | 5: Market, CV, Skew | 0.804 | 0.821 | 2.44 | 1.78 | 0.008 | 0.063 | 0.039 |
    | Market, CV, Kurt | 0.803 | – | 1.51 | – | 0.136 | – | 0.312 |
    | Market, Kurt, Skew | 0.691 | – | 2.60 | – | 0.005 | – | 0.020 |
    | Market, CV, Kurt, Skew | 0.819 | – | 1.53 | – | 0.127 | – | 0.256 |
- shown: |-
    | Factor | Gain, paper | Gain | Placebo | Net gain | Lower | Upper |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | CV and Skew, added to the market | +0.178 | +0.142 | +0.039 | +0.103 | +0.057 | +0.149 |
    | CV, added to the market | +0.148 | +0.125 | +0.020 | +0.106 | +0.057 | +0.154 |
    | Skew, added to the market | +0.052 | +0.020 | +0.019 | +0.001 | −0.013 | +0.015 |
    | Skew, added to CV | +0.030 | +0.017 | +0.019 | −0.003 | −0.010 | +0.005 |
    | CV in place of Kurt | +0.134 | +0.115 | +0.004 | +0.111 | +0.060 | +0.162 |
    | Skew in place of Kurt | +0.038 | +0.010 | +0.003 | +0.006 | −0.009 | +0.022 |
    | Volatility, added to the market | – | +0.117 | +0.013 | +0.104 | +0.056 | +0.153 |
    | CV, added to volatility | – | +0.010 | +0.009 | +0.001 | −0.006 | +0.009 |
    | Sweden in place of CV | – | +0.191 | +0.025 | +0.166 | +0.083 | +0.248 |
    | Norway in place of CV | – | +0.186 | +0.033 | +0.153 | +0.111 | +0.196 |
    | Switzerland in place of CV | – | +0.110 | +0.015 | +0.095 | +0.045 | +0.146 |
    | Belgium in place of CV | – | +0.076 | +0.049 | +0.027 | +0.005 | +0.049 |
- shown: Figure time-series-recorded
4:
- shown: |-
    | Model | Adj. R² | Adj. R², paper | GRS | GRS, paper | F test p | F test p, paper | Sign-flip p |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | 1: Market | 0.804 | 0.642 | 3.87 | 1.94 | \<0.001 | 0.038 | 0.003 |
    | 2: Market, CV | 0.814 | 0.791 | 3.99 | 1.94 | \<0.001 | 0.038 | 0.002 |
    | 3: Market, Kurt | 0.813 | 0.656 | 3.76 | 1.77 | \<0.001 | 0.065 | 0.008 |
    | 4: Market, Skew | 0.817 | 0.695 | 3.28 | 1.80 | \<0.001 | 0.051 | 0.009 |
    | 5: Market, CV, Skew | 0.828 | 0.821 | 3.43 | 1.78 | \<0.001 | 0.063 | 0.004 |
    | Market, CV, Kurt | 0.824 | – | 3.92 | – | \<0.001 | – | 0.004 |
    | Market, Kurt, Skew | 0.828 | – | 3.24 | – | \<0.001 | – | 0.020 |
    | Market, CV, Kurt, Skew | 0.839 | – | 3.43 | – | \<0.001 | – | 0.010 |
7:
- shown: |-
    | Factor | Gain, paper | Gain | Placebo | Net gain | Lower | Upper |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | CV and Skew, added to the market | +0.178 | +0.024 | +0.023 | +0.001 | −0.008 | +0.009 |
    | CV, added to the market | +0.148 | +0.011 | +0.011 | 0.000 | −0.007 | +0.006 |
    | Skew, added to the market | +0.052 | +0.013 | +0.012 | +0.001 | −0.003 | +0.006 |
    | Skew, added to CV | +0.030 | +0.013 | +0.012 | +0.001 | −0.003 | +0.005 |
    | CV in place of Kurt | +0.134 | +0.001 | +0.001 | +0.001 | −0.006 | +0.007 |
    | Skew in place of Kurt | +0.038 | +0.004 | +0.001 | +0.002 | −0.004 | +0.009 |
    | Volatility, added to the market | – | +0.001 | +0.002 | −0.001 | −0.004 | +0.002 |
    | CV, added to volatility | – | +0.010 | +0.010 | 0.000 | −0.005 | +0.005 |
8:
- stdout: |
    CV: 0.059 simulated, 0.059 by formula
9:
- shown: Figure time-series-main
- shown: The answer on simulated prices. Net of a placebo, CV and Skew raise the mean adjusted R² by 0.001 (95% interval −0.008
    to 0.009). The CV factor has a correlation of 0.33 with a volatility factor, and adds −0.000 to it.
11:
- shown: 'These markets show their recorded results: North American firms; Japanese firms; emerging-market firms.'
- shown: |-
    | Measure | This study | North American firms | Japanese firms | Emerging-market firms |
    | :--- | ---: | ---: | ---: | ---: |
    | Correlation with the volatility factor | 0.33 | 0.96 | 0.88 | 0.88 |
    | Correlation with the formula's factor | 0.71 | 0.98 | 0.97 | 0.97 |
    | Spanning: R² | 0.50 | 0.97 | 0.92 | 0.91 |
    | Spanning: alpha, % a month | −0.05 | −0.03 | 0.02 | 0.03 |
    | Spanning: t of alpha | −0.78 | −0.44 | 0.26 | 0.36 |
    | Net gain of CV, added to volatility | 0.000 | 0.002 | 0.013 | 0.003 |
    | t of CV's net gain | −0.02 | 0.81 | 2.27 | 1.02 |
    | Net gain of Skew, added to CV | 0.001 | 0.013 | 0.005 | 0.001 |
    | t of Skew's net gain | 0.64 | 2.43 | 1.90 | 0.52 |
    | Forecast: R² without CV | 0.10 | 0.42 | 0.20 | 0.27 |
    | Forecast: CV's gain in R² | 0.007 | 0.029 | 0.037 | 0.030 |
    | Forecast: its gain over the root mean square | 0.003 | 0.008 | 0.016 | 0.013 |
    | Forecast: t of the latter | 0.52 | 5.53 | 4.83 | 2.92 |
13:
- shown: |-
    | Added to | Returns | Gain in Sharpe² | p of the gain | Alphas' p without | Alphas' p with |
    | :--- | :--- | ---: | ---: | ---: | ---: |
    | Market | Logs | 0.037 | 0.063 | 0.003 | 0.004 |
    | Market | Money | 0.017 | 0.232 | 0.482 | 0.556 |
    | Market and controls | Logs | 0.043 | 0.086 | 0.007 | 0.010 |
    | Market and controls | Money | 0.022 | 0.238 | 0.515 | 0.579 |
14:
- shown: |-
    | Mean market beta | Ours | Lower | Upper | Paper |
    | :--- | ---: | ---: | ---: | ---: |
    | High CV minus low CV, in the CAPM | 0.15 | 0.08 | 0.22 | 0.30 |
    | All portfolios, in Model 5 | 1.04 | 1.00 | 1.08 | 0.47 |
- shown: |-
    | Model | Term | Portfolio | Ours | Paper | t | t, paper |
    | :--- | :--- | :--- | ---: | ---: | ---: | ---: |
    | Model 1 | Alpha, % | 1-1-1 | −0.30 | −0.05 | −1.58 | −0.28 |
    | Model 1 | Alpha, % | 1-1-2 | −0.39 | 0.10 | −3.26 | 0.66 |
    | Model 1 | Alpha, % | 1-1-3 | 0.27 | 0.03 | 0.91 | 0.16 |
    | Model 1 | Alpha, % | 1-2-1 | −0.27 | 0.11 | −2.07 | 0.75 |
    | Model 1 | Alpha, % | 1-2-2 | −0.19 | 0.00 | −1.34 | −0.01 |
    | Model 1 | Alpha, % | 1-2-3 | −0.08 | 0.03 | −0.53 | 0.19 |
    | Model 1 | Alpha, % | 2-1-1 | −0.39 | −0.11 | −1.92 | −0.36 |
    | Model 1 | Alpha, % | 2-1-2 | −0.33 | −0.22 | −3.11 | −0.76 |
    | Model 1 | Alpha, % | 2-1-3 | −0.08 | −0.22 | −0.37 | −0.60 |
    | Model 1 | Alpha, % | 2-2-1 | −0.73 | −0.30 | −2.67 | −1.01 |
    | Model 1 | Alpha, % | 2-2-2 | 0.08 | −0.46 | 0.29 | −1.20 |
    | Model 1 | Alpha, % | 2-2-3 | −0.20 | −0.80 | −1.36 | −2.35 |
    | Model 1 | Market | 1-1-1 | 1.02 | 0.56 | 20.66 | 14.29 |
    | Model 1 | Market | 1-1-2 | 0.90 | 0.63 | 28.74 | 19.47 |
    | Model 1 | Market | 1-1-3 | 0.82 | 0.62 | 10.55 | 13.44 |
    | Model 1 | Market | 1-2-1 | 1.08 | 0.57 | 31.32 | 17.46 |
    | Model 1 | Market | 1-2-2 | 0.93 | 0.64 | 25.69 | 18.31 |
    | Model 1 | Market | 1-2-3 | 1.05 | 0.53 | 28.59 | 14.01 |
    | Model 1 | Market | 2-1-1 | 1.12 | 0.92 | 21.11 | 13.76 |
    | Model 1 | Market | 2-1-2 | 1.03 | 0.96 | 37.29 | 15.50 |
    | Model 1 | Market | 2-1-3 | 1.19 | 0.90 | 21.85 | 11.33 |
    | Model 1 | Market | 2-2-1 | 1.19 | 0.85 | 16.81 | 13.13 |
    | Model 1 | Market | 2-2-2 | 1.10 | 0.82 | 15.15 | 9.92 |
    | Model 1 | Market | 2-2-3 | 1.09 | 0.92 | 28.47 | 12.48 |
    | Model 1 | Adj. R² | 1-1-1 | 0.80 | 0.65 | – | – |
    | Model 1 | Adj. R² | 1-1-2 | 0.88 | 0.78 | – | – |
    | Model 1 | Adj. R² | 1-1-3 | 0.50 | 0.62 | – | – |
    | Model 1 | Adj. R² | 1-2-1 | 0.90 | 0.74 | – | – |
    | Model 1 | Adj. R² | 1-2-2 | 0.86 | 0.75 | – | – |
    | Model 1 | Adj. R² | 1-2-3 | 0.88 | 0.64 | – | – |
    | Model 1 | Adj. R² | 2-1-1 | 0.80 | 0.63 | – | – |
    | Model 1 | Adj. R² | 2-1-2 | 0.93 | 0.69 | – | – |
    | Model 1 | Adj. R² | 2-1-3 | 0.81 | 0.54 | – | – |
    | Model 1 | Adj. R² | 2-2-1 | 0.72 | 0.61 | – | – |
    | Model 1 | Adj. R² | 2-2-2 | 0.68 | 0.47 | – | – |
    | Model 1 | Adj. R² | 2-2-3 | 0.88 | 0.59 | – | – |
    | Model 2 | Alpha, % | 1-1-1 | −0.34 | 0.08 | −1.79 | 0.45 |
    | Model 2 | Alpha, % | 1-1-2 | −0.44 | 0.21 | −4.19 | 1.54 |
    | Model 2 | Alpha, % | 1-1-3 | 0.24 | 0.12 | 0.79 | 0.59 |
    | Model 2 | Alpha, % | 1-2-1 | −0.31 | 0.22 | −2.48 | 1.54 |
    | Model 2 | Alpha, % | 1-2-2 | −0.20 | 0.08 | −1.48 | 0.53 |
    | Model 2 | Alpha, % | 1-2-3 | −0.12 | 0.13 | −0.89 | 0.75 |
    | Model 2 | Alpha, % | 2-1-1 | −0.34 | 0.36 | −1.74 | 2.14 |
    | Model 2 | Alpha, % | 2-1-2 | −0.31 | 0.24 | −2.98 | 1.75 |
    | Model 2 | Alpha, % | 2-1-3 | −0.06 | 0.31 | −0.29 | 1.42 |
    | Model 2 | Alpha, % | 2-2-1 | −0.70 | 0.16 | −2.57 | 0.95 |
    | Model 2 | Alpha, % | 2-2-2 | 0.15 | 0.06 | 0.55 | 0.23 |
    | Model 2 | Alpha, % | 2-2-3 | −0.16 | −0.33 | −1.15 | −1.46 |
    | Model 2 | Market | 1-1-1 | 1.06 | 0.44 | 20.42 | 9.78 |
    | Model 2 | Market | 1-1-2 | 0.96 | 0.52 | 32.75 | 14.26 |
    | Model 2 | Market | 1-1-3 | 0.87 | 0.54 | 10.41 | 9.56 |
    | Model 2 | Market | 1-2-1 | 1.13 | 0.47 | 32.14 | 12.52 |
    | Model 2 | Market | 1-2-2 | 0.95 | 0.56 | 24.65 | 13.40 |
    | Model 2 | Market | 1-2-3 | 1.10 | 0.44 | 29.88 | 9.79 |
    | Model 2 | Market | 2-1-1 | 1.05 | 0.48 | 19.32 | 10.71 |
    | Model 2 | Market | 2-1-2 | 1.00 | 0.54 | 34.65 | 14.58 |
    | Model 2 | Market | 2-1-3 | 1.16 | 0.40 | 19.93 | 6.85 |
    | Model 2 | Market | 2-2-1 | 1.15 | 0.43 | 15.19 | 9.78 |
    | Model 2 | Market | 2-2-2 | 1.01 | 0.34 | 13.49 | 4.96 |
    | Model 2 | Market | 2-2-3 | 1.04 | 0.49 | 26.49 | 8.06 |
    | Model 2 | CV | 1-1-1 | −0.47 | 0.33 | −2.29 | 4.32 |
    | Model 2 | CV | 1-1-2 | −0.67 | 0.30 | −5.87 | 4.76 |
    | Model 2 | CV | 1-1-3 | −0.48 | 0.23 | −1.49 | 2.45 |
    | Model 2 | CV | 1-2-1 | −0.50 | 0.28 | −3.70 | 4.30 |
    | Model 2 | CV | 1-2-2 | −0.24 | 0.22 | −1.62 | 3.14 |
    | Model 2 | CV | 1-2-3 | −0.58 | 0.25 | −4.04 | 3.22 |
    | Model 2 | CV | 2-1-1 | 0.74 | 1.24 | 3.49 | 16.13 |
    | Model 2 | CV | 2-1-2 | 0.30 | 1.20 | 2.70 | 19.13 |
    | Model 2 | CV | 2-1-3 | 0.24 | 1.40 | 1.04 | 13.95 |
    | Model 2 | CV | 2-2-1 | 0.38 | 1.20 | 1.29 | 16.14 |
    | Model 2 | CV | 2-2-2 | 0.89 | 1.36 | 3.07 | 11.55 |
    | Model 2 | CV | 2-2-3 | 0.52 | 1.22 | 3.44 | 11.78 |
    | Model 2 | Adj. R² | 1-1-1 | 0.80 | 0.70 | – | – |
    | Model 2 | Adj. R² | 1-1-2 | 0.91 | 0.81 | – | – |
    | Model 2 | Adj. R² | 1-1-3 | 0.51 | 0.64 | – | – |
    | Model 2 | Adj. R² | 1-2-1 | 0.91 | 0.77 | – | – |
    | Model 2 | Adj. R² | 1-2-2 | 0.86 | 0.77 | – | – |
    | Model 2 | Adj. R² | 1-2-3 | 0.90 | 0.67 | – | – |
    | Model 2 | Adj. R² | 2-1-1 | 0.82 | 0.89 | – | – |
    | Model 2 | Adj. R² | 2-1-2 | 0.93 | 0.93 | – | – |
    | Model 2 | Adj. R² | 2-1-3 | 0.81 | 0.83 | – | – |
    | Model 2 | Adj. R² | 2-2-1 | 0.72 | 0.89 | – | – |
    | Model 2 | Adj. R² | 2-2-2 | 0.70 | 0.76 | – | – |
    | Model 2 | Adj. R² | 2-2-3 | 0.89 | 0.82 | – | – |
    | Model 3 | Alpha, % | 1-1-1 | −0.29 | −0.07 | −1.54 | −0.40 |
    | Model 3 | Alpha, % | 1-1-2 | −0.37 | 0.08 | −3.15 | 0.55 |
    | Model 3 | Alpha, % | 1-1-3 | 0.31 | 0.03 | 1.04 | 0.16 |
    | Model 3 | Alpha, % | 1-2-1 | −0.29 | 0.14 | −2.20 | 0.93 |
    | Model 3 | Alpha, % | 1-2-2 | −0.20 | 0.05 | −1.45 | 0.35 |
    | Model 3 | Alpha, % | 1-2-3 | −0.12 | 0.08 | −0.96 | 0.44 |
    | Model 3 | Alpha, % | 2-1-1 | −0.37 | −0.26 | −1.81 | −0.92 |
    | Model 3 | Alpha, % | 2-1-2 | −0.30 | −0.37 | −3.01 | −1.39 |
    | Model 3 | Alpha, % | 2-1-3 | −0.04 | −0.37 | −0.19 | −1.05 |
    | Model 3 | Alpha, % | 2-2-1 | −0.80 | −0.38 | −3.13 | −1.30 |
    | Model 3 | Alpha, % | 2-2-2 | 0.05 | −0.45 | 0.17 | −1.16 |
    | Model 3 | Alpha, % | 2-2-3 | −0.24 | −0.79 | −1.72 | −2.31 |
    | Model 3 | Market | 1-1-1 | 1.03 | 0.54 | 20.12 | 12.56 |
    | Model 3 | Market | 1-1-2 | 0.92 | 0.61 | 29.41 | 17.27 |
    | Model 3 | Market | 1-1-3 | 0.86 | 0.62 | 10.78 | 12.13 |
    | Model 3 | Market | 1-2-1 | 1.06 | 0.59 | 30.30 | 16.51 |
    | Model 3 | Market | 1-2-2 | 0.91 | 0.68 | 24.76 | 18.39 |
    | Model 3 | Market | 1-2-3 | 1.01 | 0.56 | 29.60 | 13.69 |
    | Model 3 | Market | 2-1-1 | 1.14 | 0.80 | 21.10 | 11.64 |
    | Model 3 | Market | 2-1-2 | 1.05 | 0.84 | 39.14 | 13.37 |
    | Model 3 | Market | 2-1-3 | 1.22 | 0.78 | 22.44 | 9.34 |
    | Model 3 | Market | 2-2-1 | 1.13 | 0.78 | 16.48 | 11.19 |
    | Model 3 | Market | 2-2-2 | 1.07 | 0.83 | 14.46 | 9.04 |
    | Model 3 | Market | 2-2-3 | 1.05 | 0.92 | 28.48 | 11.34 |
    | Model 3 | Kurt | 1-1-1 | −0.11 | −0.17 | −0.49 | −0.92 |
    | Model 3 | Kurt | 1-1-2 | −0.37 | −0.13 | −2.73 | −0.87 |
    | Model 3 | Kurt | 1-1-3 | −0.62 | 0.00 | −1.80 | −0.02 |
    | Model 3 | Kurt | 1-2-1 | 0.25 | 0.21 | 1.65 | 1.42 |
    | Model 3 | Kurt | 1-2-2 | 0.23 | 0.45 | 1.44 | 2.89 |
    | Model 3 | Kurt | 1-2-3 | 0.75 | 0.34 | 5.06 | 1.94 |
    | Model 3 | Kurt | 2-1-1 | −0.40 | −1.23 | −1.71 | −4.28 |
    | Model 3 | Kurt | 2-1-2 | −0.43 | −1.21 | −3.67 | −4.57 |
    | Model 3 | Kurt | 2-1-3 | −0.63 | −1.18 | −2.65 | −3.36 |
    | Model 3 | Kurt | 2-2-1 | 1.17 | −0.66 | 3.94 | −2.22 |
    | Model 3 | Kurt | 2-2-2 | 0.53 | 0.07 | 1.66 | 0.19 |
    | Model 3 | Kurt | 2-2-3 | 0.62 | 0.06 | 3.83 | 0.17 |
    | Model 3 | Adj. R² | 1-1-1 | 0.79 | 0.65 | – | – |
    | Model 3 | Adj. R² | 1-1-2 | 0.89 | 0.78 | – | – |
    | Model 3 | Adj. R² | 1-1-3 | 0.51 | 0.62 | – | – |
    | Model 3 | Adj. R² | 1-2-1 | 0.90 | 0.74 | – | – |
    | Model 3 | Adj. R² | 1-2-2 | 0.86 | 0.77 | – | – |
    | Model 3 | Adj. R² | 1-2-3 | 0.90 | 0.65 | – | – |
    | Model 3 | Adj. R² | 2-1-1 | 0.81 | 0.68 | – | – |
    | Model 3 | Adj. R² | 2-1-2 | 0.93 | 0.74 | – | – |
    | Model 3 | Adj. R² | 2-1-3 | 0.82 | 0.58 | – | – |
    | Model 3 | Adj. R² | 2-2-1 | 0.75 | 0.62 | – | – |
    | Model 3 | Adj. R² | 2-2-2 | 0.68 | 0.47 | – | – |
    | Model 3 | Adj. R² | 2-2-3 | 0.89 | 0.58 | – | – |
    | Model 4 | Alpha, % | 1-1-1 | −0.15 | 0.02 | −0.81 | 0.12 |
    | Model 4 | Alpha, % | 1-1-2 | −0.42 | 0.22 | −3.38 | 1.66 |
    | Model 4 | Alpha, % | 1-1-3 | 0.20 | 0.21 | 0.64 | 1.05 |
    | Model 4 | Alpha, % | 1-2-1 | −0.16 | 0.19 | −1.26 | 1.28 |
    | Model 4 | Alpha, % | 1-2-2 | −0.21 | 0.11 | −1.46 | 0.76 |
    | Model 4 | Alpha, % | 1-2-3 | −0.18 | 0.23 | −1.31 | 1.56 |
    | Model 4 | Alpha, % | 2-1-1 | −0.19 | −0.04 | −1.00 | −0.13 |
    | Model 4 | Alpha, % | 2-1-2 | −0.31 | −0.06 | −2.82 | −0.22 |
    | Model 4 | Alpha, % | 2-1-3 | −0.20 | 0.11 | −0.95 | 0.32 |
    | Model 4 | Alpha, % | 2-2-1 | −0.47 | −0.26 | −1.81 | −0.85 |
    | Model 4 | Alpha, % | 2-2-2 | 0.17 | −0.23 | 0.60 | −0.62 |
    | Model 4 | Alpha, % | 2-2-3 | −0.36 | −0.40 | −2.62 | −1.47 |
    | Model 4 | Market | 1-1-1 | 1.01 | 0.54 | 21.66 | 13.92 |
    | Model 4 | Market | 1-1-2 | 0.90 | 0.60 | 28.74 | 20.45 |
    | Model 4 | Market | 1-1-3 | 0.83 | 0.59 | 10.60 | 13.70 |
    | Model 4 | Market | 1-2-1 | 1.07 | 0.55 | 33.28 | 17.24 |
    | Model 4 | Market | 1-2-2 | 0.93 | 0.61 | 25.63 | 18.69 |
    | Model 4 | Market | 1-2-3 | 1.05 | 0.49 | 30.13 | 15.59 |
    | Model 4 | Market | 2-1-1 | 1.11 | 0.90 | 22.91 | 13.36 |
    | Model 4 | Market | 2-1-2 | 1.02 | 0.93 | 37.19 | 15.31 |
    | Model 4 | Market | 2-1-3 | 1.19 | 0.83 | 22.53 | 11.62 |
    | Model 4 | Market | 2-2-1 | 1.18 | 0.84 | 18.13 | 12.76 |
    | Model 4 | Market | 2-2-2 | 1.09 | 0.78 | 15.15 | 9.63 |
    | Model 4 | Market | 2-2-3 | 1.10 | 0.83 | 31.86 | 14.22 |
    | Model 4 | Skew | 1-1-1 | −0.51 | 0.29 | −3.70 | 2.23 |
    | Model 4 | Skew | 1-1-2 | 0.09 | 0.52 | 0.92 | 5.23 |
    | Model 4 | Skew | 1-1-3 | 0.25 | 0.70 | 1.09 | 4.89 |
    | Model 4 | Skew | 1-2-1 | −0.39 | 0.31 | −4.06 | 2.88 |
    | Model 4 | Skew | 1-2-2 | 0.07 | 0.48 | 0.69 | 4.33 |
    | Model 4 | Skew | 1-2-3 | 0.36 | 0.78 | 3.47 | 7.43 |
    | Model 4 | Skew | 2-1-1 | −0.69 | 0.29 | −4.78 | 1.27 |
    | Model 4 | Skew | 2-1-2 | −0.08 | 0.64 | −0.95 | 3.12 |
    | Model 4 | Skew | 2-1-3 | 0.41 | 1.33 | 2.62 | 5.55 |
    | Model 4 | Skew | 2-2-1 | −0.90 | 0.18 | −4.66 | 0.80 |
    | Model 4 | Skew | 2-2-2 | −0.30 | 0.94 | −1.41 | 3.48 |
    | Model 4 | Skew | 2-2-3 | 0.53 | 1.64 | 5.16 | 8.32 |
    | Model 4 | Adj. R² | 1-1-1 | 0.82 | 0.66 | – | – |
    | Model 4 | Adj. R² | 1-1-2 | 0.88 | 0.82 | – | – |
    | Model 4 | Adj. R² | 1-1-3 | 0.50 | 0.69 | – | – |
    | Model 4 | Adj. R² | 1-2-1 | 0.91 | 0.75 | – | – |
    | Model 4 | Adj. R² | 1-2-2 | 0.86 | 0.79 | – | – |
    | Model 4 | Adj. R² | 1-2-3 | 0.89 | 0.76 | – | – |
    | Model 4 | Adj. R² | 2-1-1 | 0.84 | 0.64 | – | – |
    | Model 4 | Adj. R² | 2-1-2 | 0.93 | 0.71 | – | – |
    | Model 4 | Adj. R² | 2-1-3 | 0.82 | 0.64 | – | – |
    | Model 4 | Adj. R² | 2-2-1 | 0.77 | 0.61 | – | – |
    | Model 4 | Adj. R² | 2-2-2 | 0.68 | 0.52 | – | – |
    | Model 4 | Adj. R² | 2-2-3 | 0.90 | 0.75 | – | – |
    | Model 5 | Alpha, % | 1-1-1 | −0.18 | 0.10 | −1.02 | 0.64 |
    | Model 5 | Alpha, % | 1-1-2 | −0.47 | 0.30 | −4.32 | 2.28 |
    | Model 5 | Alpha, % | 1-1-3 | 0.16 | 0.20 | 0.53 | 1.25 |
    | Model 5 | Alpha, % | 1-2-1 | −0.20 | 0.30 | −1.65 | 1.84 |
    | Model 5 | Alpha, % | 1-2-2 | −0.23 | 0.20 | −1.59 | 1.08 |
    | Model 5 | Alpha, % | 1-2-3 | −0.22 | 0.30 | −1.74 | 1.85 |
    | Model 5 | Alpha, % | 2-1-1 | −0.14 | 0.30 | −0.76 | 1.91 |
    | Model 5 | Alpha, % | 2-1-2 | −0.29 | 0.30 | −2.69 | 2.00 |
    | Model 5 | Alpha, % | 2-1-3 | −0.18 | 0.50 | −0.87 | 2.41 |
    | Model 5 | Alpha, % | 2-2-1 | −0.44 | 0.10 | −1.71 | 0.61 |
    | Model 5 | Alpha, % | 2-2-2 | 0.24 | 0.10 | 0.86 | 0.56 |
    | Model 5 | Alpha, % | 2-2-3 | −0.32 | −0.10 | −2.48 | −0.60 |
    | Model 5 | Market | 1-1-1 | 1.06 | 0.44 | 21.49 | 9.81 |
    | Model 5 | Market | 1-1-2 | 0.96 | 0.52 | 32.78 | 15.47 |
    | Model 5 | Market | 1-1-3 | 0.87 | 0.54 | 10.46 | 10.35 |
    | Model 5 | Market | 1-2-1 | 1.12 | 0.47 | 34.51 | 12.71 |
    | Model 5 | Market | 1-2-2 | 0.95 | 0.56 | 24.60 | 14.18 |
    | Model 5 | Market | 1-2-3 | 1.11 | 0.44 | 31.76 | 11.68 |
    | Model 5 | Market | 2-1-1 | 1.04 | 0.48 | 21.22 | 10.78 |
    | Model 5 | Market | 2-1-2 | 1.00 | 0.54 | 34.58 | 14.73 |
    | Model 5 | Market | 2-1-3 | 1.17 | 0.40 | 20.56 | 7.79 |
    | Model 5 | Market | 2-2-1 | 1.14 | 0.43 | 16.41 | 10.02 |
    | Model 5 | Market | 2-2-2 | 1.01 | 0.34 | 13.49 | 5.06 |
    | Model 5 | Market | 2-2-3 | 1.05 | 0.49 | 30.07 | 11.20 |
    | Model 5 | CV | 1-1-1 | −0.47 | 0.31 | −2.43 | 3.89 |
    | Model 5 | CV | 1-1-2 | −0.67 | 0.23 | −5.88 | 3.96 |
    | Model 5 | CV | 1-1-3 | −0.48 | 0.14 | −1.50 | 1.53 |
    | Model 5 | CV | 1-2-1 | −0.50 | 0.24 | −4.00 | 3.75 |
    | Model 5 | CV | 1-2-2 | −0.24 | 0.16 | −1.62 | 2.34 |
    | Model 5 | CV | 1-2-3 | −0.58 | 0.14 | −4.27 | 2.11 |
    | Model 5 | CV | 2-1-1 | 0.74 | 1.27 | 3.87 | 16.14 |
    | Model 5 | CV | 2-1-2 | 0.30 | 1.18 | 2.70 | 18.35 |
    | Model 5 | CV | 2-1-3 | 0.24 | 1.28 | 1.07 | 14.08 |
    | Model 5 | CV | 2-2-1 | 0.38 | 1.24 | 1.41 | 16.64 |
    | Model 5 | CV | 2-2-2 | 0.89 | 1.30 | 3.09 | 10.90 |
    | Model 5 | CV | 2-2-3 | 0.52 | 1.03 | 3.89 | 13.55 |
    | Model 5 | Skew | 1-1-1 | −0.51 | 0.17 | −3.79 | 1.38 |
    | Model 5 | Skew | 1-1-2 | 0.09 | 0.43 | 1.05 | 4.48 |
    | Model 5 | Skew | 1-1-3 | 0.25 | 0.65 | 1.10 | 4.42 |
    | Model 5 | Skew | 1-2-1 | −0.39 | 0.22 | −4.34 | 2.07 |
    | Model 5 | Skew | 1-2-2 | 0.07 | 0.42 | 0.70 | 3.74 |
    | Model 5 | Skew | 1-2-3 | 0.36 | 0.73 | 3.74 | 6.83 |
    | Model 5 | Skew | 2-1-1 | −0.69 | −0.20 | −5.08 | −1.55 |
    | Model 5 | Skew | 2-1-2 | −0.08 | 0.19 | −0.98 | 1.81 |
    | Model 5 | Skew | 2-1-3 | 0.41 | 0.84 | 2.62 | 5.75 |
    | Model 5 | Skew | 2-2-1 | −0.90 | −0.30 | −4.68 | −2.48 |
    | Model 5 | Skew | 2-2-2 | −0.30 | 0.45 | −1.47 | 2.32 |
    | Model 5 | Skew | 2-2-3 | 0.53 | 1.24 | 5.49 | 10.08 |
    | Model 5 | Adj. R² | 1-1-1 | 0.83 | 0.70 | – | – |
    | Model 5 | Adj. R² | 1-1-2 | 0.91 | 0.84 | – | – |
    | Model 5 | Adj. R² | 1-1-3 | 0.51 | 0.69 | – | – |
    | Model 5 | Adj. R² | 1-2-1 | 0.92 | 0.78 | – | – |
    | Model 5 | Adj. R² | 1-2-2 | 0.86 | 0.80 | – | – |
    | Model 5 | Adj. R² | 1-2-3 | 0.91 | 0.77 | – | – |
    | Model 5 | Adj. R² | 2-1-1 | 0.86 | 0.89 | – | – |
    | Model 5 | Adj. R² | 2-1-2 | 0.93 | 0.93 | – | – |
    | Model 5 | Adj. R² | 2-1-3 | 0.82 | 0.87 | – | – |
    | Model 5 | Adj. R² | 2-2-1 | 0.77 | 0.89 | – | – |
    | Model 5 | Adj. R² | 2-2-2 | 0.70 | 0.77 | – | – |
    | Model 5 | Adj. R² | 2-2-3 | 0.92 | 0.91 | – | – |
15:
- shown: |-
    | Model | Normality (Shapiro-Wilk) | Independence (Durbin-Watson) | Constant variance (White) |
    | :--- | ---: | ---: | ---: |
    | Model 1 | 4 | 2 | 5 |
    | Model 2 | 6 | 1 | 5 |
    | Model 3 | 3 | 1 | 6 |
    | Model 4 | 4 | 1 | 4 |
    | Model 5 | 6 | 1 | 3 |
- shown: Figure time-series-residuals
