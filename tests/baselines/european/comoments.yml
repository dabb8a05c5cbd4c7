0:
- shown: 'Study: European prices. Daily prices of 148 stocks, from January 2001 to December 2015.'
3:
- stdout: |
    mu_21 = 0
    mu_12 = 0
    mu_31 = 3*rho*sigma_x**3*sigma_y
    mu_22 = sigma_x**2*sigma_y**2*(2*rho**2 + 1)
    mu_13 = 3*rho*sigma_x*sigma_y**3
4:
- stdout: |
    lambda_21  0.0000
    lambda_12  0.0005
    kappa_31   0.0000
    kappa_22   0.0003
    kappa_13   0.0025
6:
- shown: Figure comoments-skew
- shown: Figure comoments-kurtosis
8:
- shown: |-
    | Sample | λ₂₁ | Downside beta | Upside beta | LS beta | LQ beta | Change in LQ |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | As drawn | −0.38 | 1.55 | 0.45 | 1.00 | 1.0603 | 0.0000 |
    | Mirror image | 0.38 | 0.45 | 1.55 | 1.00 | 1.0603 | 0.0000 |
    | Both pooled | 0.00 | 1.00 | 1.00 | 1.00 | 1.0603 | 0.0000 |
10:
- stdout: |
    D is positive for 103 of 148 stocks.
11:
- shown: |-
    | Measure | 5th percentile | Median | 95th percentile | Share positive |
    | :--- | ---: | ---: | ---: | ---: |
    | Correlation ρ | 0.39 | 0.58 | 0.76 | 100% |
    | Skewness λ₀₃ | −1.16 | −0.06 | 0.46 | 41% |
    | Co-skewness λ₂₁ | −0.23 | −0.08 | 0.03 | 15% |
    | Co-skewness λ₁₂ | −0.23 | −0.04 | 0.16 | 33% |
    | Excess kurtosis κ₀₄ | 3.78 | 7.27 | 27.50 | 100% |
    | Excess co-kurtosis κ₃₁ | 1.45 | 3.13 | 4.47 | 100% |
    | Excess co-kurtosis κ₂₂ | 1.26 | 2.63 | 4.49 | 100% |
    | Excess co-kurtosis κ₁₃ | 0.82 | 2.59 | 6.09 | 99% |
