0:
- shown: 'Study: simulated prices. Monthly prices of 240 stocks, from January 2008 to February 2018. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Step | Firms | Advice | Lower 95% | Upper 95% | CV factor | Skew factor |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Paper B, implied | 1,913 | +0.35% | – | – | −0.16% | −0.22% |
    | Large survivors, in logs | 429 | −0.30% | −0.99% | +0.40% | +0.39% | −0.10% |
    | Add small survivors | 1,458 | +0.33% | −0.28% | +0.93% | −0.13% | −0.12% |
    | Add dead firms | 1,909 | +0.90% | +0.32% | +1.48% | −0.57% | −0.29% |
    | Turn logs into money | 1,909 | −0.60% | −1.35% | +0.15% | +0.56% | +0.11% |
    | In logs, without Sweden | 1,173 | +0.30% | −0.32% | +0.91% | −0.21% | −0.10% |
- shown: |-
    | Result | The data | CAPM, unequal volatilities | CAPM, equal volatilities |
    | :--- | ---: | ---: | ---: |
    | CV factor, in logs | −0.57% | −1.19% | −0.02% |
    | Kurt factor, in logs | −0.32% | −0.23% | −0.02% |
    | Skew factor, in logs | −0.29% | −0.81% | −0.03% |
    | Advice, in logs | +0.90% | +1.74% | +0.05% |
    | Advice, in money | −0.60% | −0.08% | +0.05% |
    | 2-2-3 does worst in logs | 100% | 100% | 20% |
- shown: Figure small-firms-recorded
4:
- shown: Figure small-firms-main
- shown: The answer on simulated prices. With no filters, paper B's advice returns −0.08% a month in logs (t = −0.47) and
    −0.07% in money (t = −0.44). The difference between the two has t = −0.11.
5:
- shown: |-
    | Step | Firms | Advice | Lower 95% | Upper 95% | CV factor | Skew factor |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Paper B, implied | 1,913 | +0.35% | – | – | −0.16% | −0.22% |
    | Large survivors, in logs | 105 | −0.30% | −0.75% | +0.14% | −0.09% | +0.38% |
    | Add small survivors | 229 | −0.11% | −0.44% | +0.22% | −0.05% | +0.24% |
    | Add dead firms | 240 | −0.08% | −0.41% | +0.26% | −0.09% | +0.27% |
    | Turn logs into money | 240 | −0.07% | −0.41% | +0.26% | −0.06% | +0.23% |
    | In logs, without East | 180 | −0.28% | −0.67% | +0.11% | −0.03% | +0.38% |
7:
- shown: Figure small-firms-charge
9:
- shown: |-
    | Result | The data | CAPM, unequal volatilities | CAPM, equal volatilities |
    | :--- | ---: | ---: | ---: |
    | CV factor, in logs | −0.09% | −0.06% | −0.02% |
    | Kurt factor, in logs | +0.06% | −0.01% | +0.01% |
    | Skew factor, in logs | +0.27% | −0.07% | 0.00% |
    | Advice, in logs | −0.08% | +0.12% | +0.03% |
    | Advice, in money | −0.07% | +0.02% | +0.03% |
    | 2-2-3 does worst in logs | 0% | 10% | 10% |
10:
- shown: Figure small-firms-variants
12:
- shown: |-
    | Regression | CV | t, CV | Kurt | t, Kurt | Skew | t, Skew |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Log returns, alone | −0.21% | −1.44 | 0.00% | −0.01 | +0.45% | 2.58 |
    | Log returns, with size | −0.23% | −1.55 | −0.01% | −0.05 | +0.45% | 2.60 |
    | Simple returns, alone | −0.07% | −0.50 | +0.05% | 0.34 | +0.41% | 2.50 |
    | Simple returns, with size | −0.09% | −0.60 | +0.05% | 0.31 | +0.42% | 2.53 |
