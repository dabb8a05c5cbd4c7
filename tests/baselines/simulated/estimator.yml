3:
- stdout: |
    LS slope 1.3000, LQ slope 1.1405
4:
- shown: Figure estimator-losses
6:
- shown: |-
    | Method | Slope | Quartic loss |
    | :--- | ---: | ---: |
    | The paper's Eq. 5 as printed | 0.979051 | 0.855129 |
    | The paper's Eq. 5 corrected | 1.140531 | 0.645362 |
    | A root finder | 1.140531 | 0.645362 |
    | lq.beta | 1.140531 | 0.645362 |
7:
- stdout: |
    LS: mean 1.000, deviation 0.032
    LQ: mean 0.999, deviation 0.042
9:
- shown: |-
    | Errors | LS, simulated | LQ, simulated | LQ, exact | LQ, approximation |
    | :--- | ---: | ---: | ---: | ---: |
    | Normal | 1.00 | 1.00 | 1.00 | 1.00 |
    | Skewed, independent | 1.00 | 1.00 | 1.00 | 1.00 |
    | Co-skewed, symmetric | 1.00 | 1.00 | 1.00 | 1.00 |
    | Co-skewed and skewed | 1.00 | 1.23 | 1.24 | 1.25 |
    | Co-kurtotic volatility | 1.00 | 1.00 | 1.00 | 1.00 |
    | Co-kurtotic S shape | 1.00 | 1.08 | 1.08 | 1.08 |
11:
- shown: Figure estimator-one-day
12:
- stdout: |
    Normal: the sandwich error is 99% of the truth
    t(4): the sandwich error is 58% of the truth
