0:
- shown: 'Study: European prices. Monthly prices of 1,909 stocks, from January 2008 to February 2018.'
3:
- stdout: |
    c = 0.34
5:
- shown: |-
    | Factor | Source | Premium | Lower | Upper | t, Fama-MacBeth | t, Shanken | Factor's mean |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Market | Paper, as printed | +1.02% | +0.39% | +2.45% | 2.06 | 1.49 | – |
    | Market | Ours, logs | +1.29% | +0.44% | +2.14% | 3.21 | 3.12 | +0.87% |
    | Market | Ours, money | +1.67% | +0.78% | +2.55% | 4.12 | 4.05 | +0.95% |
    | CV | Paper, as printed | −0.15% | −0.70% | +0.39% | −0.58 | −0.40 | – |
    | CV | Ours, logs | −0.71% | −1.20% | −0.28% | −3.05 | −3.03 | −0.54% |
    | CV | Ours, money | +0.42% | −0.17% | +0.96% | 1.54 | 1.54 | +0.56% |
    | Skew | Paper, as printed | −0.26% | −0.60% | −0.06% | −1.81 | −1.29 | – |
    | Skew | Ours, logs | −0.19% | −0.52% | +0.17% | −1.24 | −1.20 | −0.25% |
    | Skew | Ours, money | +0.21% | −0.16% | +0.57% | 1.13 | 1.11 | +0.11% |
6:
- shown: Figure cross-section-main
8:
- shown: |-
    | Betas | Intercept | Market | t, Market | CV | t, CV | Skew | t, Skew |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Fixed | no | +1.29% | 3.21 | −0.71% | −3.05 | −0.19% | −1.24 |
    | Fixed | yes | +1.78% | 1.69 | −0.71% | −3.06 | −0.18% | −1.17 |
    | Rolling | no | +1.24% | 3.12 | −0.64% | −3.02 | +0.02% | 0.14 |
    | Rolling | yes | +0.07% | 0.06 | −0.64% | −3.09 | +0.01% | 0.06 |
9:
- shown: |-
    | Factor | Factors, paper | Factors, ours | Betas, paper | Betas, ours |
    | :--- | ---: | ---: | ---: | ---: |
    | Market | 1.55 | 1.22 | 3.60 | 2.54 |
    | CV | 1.65 | 1.25 | 2.47 | 2.53 |
    | Skew | 1.09 | 1.04 | 1.94 | 1.01 |
