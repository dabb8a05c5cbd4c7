0:
- shown: 'Study: European prices. Monthly prices of 1,909 stocks, from January 2008 to February 2018.'
4:
- shown: Figure small-firms-main
5:
- shown: |-
    | Step | Firms | Advice | Lower 95% | Upper 95% | CV factor | Skew factor |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Paper B, implied | 1,913 | +0.35% | – | – | −0.16% | −0.22% |
    | Large survivors, in logs | 429 | −0.30% | −0.99% | +0.40% | +0.39% | −0.10% |
    | Add small survivors | 1,458 | +0.33% | −0.28% | +0.93% | −0.13% | −0.12% |
    | Add dead firms | 1,909 | +0.90% | +0.32% | +1.48% | −0.57% | −0.29% |
    | Turn logs into money | 1,909 | −0.60% | −1.35% | +0.15% | +0.56% | +0.11% |
    | In logs, without Sweden | 1,173 | +0.30% | −0.32% | +0.91% | −0.21% | −0.10% |
7:
- shown: Figure small-firms-charge
9:
- shown: |-
    | Result | The data | CAPM, unequal volatilities | CAPM, equal volatilities |
    | :--- | ---: | ---: | ---: |
    | CV factor, in logs | −0.57% | −1.19% | −0.02% |
    | Kurt factor, in logs | −0.32% | −0.23% | −0.02% |
    | Skew factor, in logs | −0.29% | −0.81% | −0.03% |
    | Advice, in logs | +0.90% | +1.74% | +0.05% |
    | Advice, in money | −0.60% | −0.08% | +0.05% |
    | 2-2-3 does worst in logs | 100% | 100% | 20% |
10:
- shown: Figure small-firms-variants
12:
- shown: |-
    | Regression | CV | t, CV | Kurt | t, Kurt | Skew | t, Skew |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Log returns, alone | −1.53% | −2.68 | −0.89% | −4.79 | −0.10% | −0.44 |
    | Log returns, with size | −0.93% | −1.64 | −0.60% | −4.02 | −0.04% | −0.19 |
    | Simple returns, alone | +1.43% | 2.12 | −0.18% | −0.72 | −0.02% | −0.08 |
    | Simple returns, with size | +1.20% | 1.88 | −0.22% | −0.96 | −0.02% | −0.11 |
