3:
- stdout: |
    As printed: the slope is 0.9791, and Eq. 4 gives -3.59
    Corrected: the slope is 1.1405, and Eq. 4 gives 0.00
4:
- stdout: |
    In decimals, a slope is significant beyond 2.24
    In percent, a slope is significant beyond 0.02
5:
- shown: |-
    | Reading | Shape | Kurtosis | False rejections |
    | :--- | ---: | ---: | ---: |
    | As printed | 2.9331 | 2.4414 | 51% |
    | The two numbers exchanged | 2.0702 | 2.9331 | 42% |
    | The stated excess kurtosis | 1.1354 | 5.0702 | 21% |
6:
- stdout: |
    Table 4, portfolio 2-2-3: alpha = -0.0080
      as printed: (-0.023, -0.009)
      corrected:  (-0.015, -0.001)
    All 60 rows: midpoint = 1.99 × alpha
7:
- shown: |-
    | Model | The paper's text | Corrected intervals, at most | Printed t-statistics |
    | :--- | ---: | ---: | ---: |
    | Model 1 | 2 | 1 | 1 |
    | Model 2 | 6 | 2 | 1 |
    | Model 3 | 5 | 1 | 1 |
    | Model 4 | 5 | 2 | 0 |
    | Model 5 | 8 | 4 | 3 |
    | All | 26 | 10 | 6 |
9:
- shown: |-
    | Factor | Premium | Printed lower | Printed upper | Midpoint minus premium | Implied by Table A1 | Corrected lower | Corrected upper |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Market | 1.02 | 0.39 | 2.45 | 0.40 | 0.47 | −0.08 | 1.98 |
    | CV | −0.15 | −0.70 | 0.39 | −0.01 | 0.01 | −0.71 | 0.38 |
    | Skew | −0.26 | −0.60 | −0.06 | −0.07 | −0.04 | −0.56 | −0.02 |
11:
- shown: |-
    | Factor | Printed Fama-MacBeth | Printed CS | Variance counted twice | Shanken's formula |
    | :--- | ---: | ---: | ---: | ---: |
    | Market | 2.06 | 1.49 | 1.48 | 2.03 |
    | CV | −0.58 | −0.40 | −0.40 | −0.58 |
    | Skew | −1.81 | −1.29 | −1.28 | −1.79 |
