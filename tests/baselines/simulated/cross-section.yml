0:
- shown: 'Study: simulated prices. Monthly prices of 240 stocks, from January 2008 to February 2018. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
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
- shown: Figure cross-section-recorded
3:
- stdout: |
    c = 0.08
5:
- shown: |-
    | Factor | Source | Premium | Lower | Upper | t, Fama-MacBeth | t, Shanken | Factor's mean |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Market | Paper, as printed | +1.02% | +0.39% | +2.45% | 2.06 | 1.49 | – |
    | Market | Ours, logs | −0.36% | −1.18% | +0.36% | −0.98 | −0.98 | −0.18% |
    | Market | Ours, money | −0.07% | −0.88% | +0.65% | −0.18 | −0.18 | −0.11% |
    | CV | Paper, as printed | −0.15% | −0.70% | +0.39% | −0.58 | −0.40 | – |
    | CV | Ours, logs | 0.00% | −0.23% | +0.22% | 0.03 | 0.03 | −0.09% |
    | CV | Ours, money | +0.02% | −0.21% | +0.25% | 0.19 | 0.19 | −0.06% |
    | Skew | Paper, as printed | −0.26% | −0.60% | −0.06% | −1.81 | −1.29 | – |
    | Skew | Ours, logs | +0.34% | +0.07% | +0.66% | 2.22 | 2.19 | +0.30% |
    | Skew | Ours, money | +0.26% | −0.01% | +0.57% | 1.72 | 1.71 | +0.23% |
- shown: The answer on simulated prices. In logs the monthly premia are Market −0.36%, CV 0.00%, Skew 0.34%; the 95% interval
    excludes zero for Skew. In money they are Market −0.07%, CV 0.02%, Skew 0.26%; the 95% interval excludes zero for none
    of them.
- shown: In this simulation the market's true monthly premium is 0.50% in money, and CV and Skew have none.
6:
- shown: Figure cross-section-main
8:
- shown: |-
    | Betas | Intercept | Market | t, Market | CV | t, CV | Skew | t, Skew |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Fixed | no | −0.36% | −0.98 | 0.00% | 0.03 | +0.34% | 2.22 |
    | Fixed | yes | −1.14% | −1.29 | +0.02% | 0.17 | +0.32% | 2.09 |
    | Rolling | no | −0.52% | −1.30 | +0.04% | 0.30 | +0.25% | 1.72 |
    | Rolling | yes | −0.35% | −0.47 | +0.03% | 0.26 | +0.28% | 2.05 |
9:
- shown: |-
    | Factor | Factors, paper | Factors, ours | Betas, paper | Betas, ours |
    | :--- | ---: | ---: | ---: | ---: |
    | Market | 1.55 | 1.16 | 3.60 | 1.06 |
    | CV | 1.65 | 1.16 | 2.47 | 1.07 |
    | Skew | 1.09 | 1.00 | 1.94 | 1.13 |
