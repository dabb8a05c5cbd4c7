0:
- shown: 'Study: European prices. Daily prices of 148 stocks, from January 2001 to December 2015.'
4:
- shown: |-
    |  | Paper A | Ours | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | Kolmogorov-Smirnov rejects normality at 1% | 100% | 99% | 99% | 99% |
    | Shapiro-Wilk rejects normality at 1% | 100% | 99% | 98% | 100% |
    | Negative skewness | 65% | 59% | 47% | 72% |
    | Positive excess kurtosis | 95% | 100% | 100% | 100% |
    | Correlation of λ₂₁ and λ₁₂ | – | 0.64 | 0.06 | 0.90 |
    | Correlation of κ₃₁ and κ₂₂ | – | 0.87 | 0.40 | 0.98 |
    | Correlation of κ₃₁ and κ₁₃ | – | 0.64 | 0.31 | 0.83 |
    | Correlation of κ₂₂ and κ₁₃ | – | 0.79 | −0.17 | 0.98 |
6:
- shown: Figure stoxx-betas-figure-4
8:
- shown: Figure stoxx-betas-main
9:
- shown: The interactive figure appears in the HTML book and in JupyterLab.
11:
- shown: |-
    |  | Paper A | Ours | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | LS is not zero (subsampling) | 100% | 100% | 99% | 100% |
    | LQ is not zero (Monte Carlo) | 100% | 99% | – | – |
    | LQ is not zero (bootstrap) | 93% | 97% | – | – |
    | LQ is not zero (subsampling) | – | 97% | 92% | 100% |
    | LQ differs from LS (subsampling) | – | 7% | 0% | 16% |
    | Dates with a rank correlation significant at 1% | 97% | 100% | 100% | 100% |
    | Overlap of the top tenths | 38% | 59% | 49% | 69% |
12:
- shown: Figure stoxx-betas-figure-6
14:
- shown: Figure stoxx-betas-placebos
- shown: |-
    | Window ends | Crises | Before a crisis | Calm years | Difference | Lower 95% | Upper 95% | p-value |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Just before | 2 | 56% | 56% | −0.7% | −10.5% | +9.2% | 0.879 |
    | 125 days before | 2 | 56% | 58% | −2.1% | −10.2% | +6.0% | 0.555 |
    | 250 days before | 2 | 57% | 59% | −1.4% | −10.0% | +7.2% | 0.695 |
