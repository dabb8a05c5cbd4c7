0:
- shown: 'Study: simulated prices. Daily prices of 80 stocks, from January 2006 to December 2015. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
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
- shown: |-
    | Window ends | Crises | Before a crisis | Calm years | Difference | Lower 95% | Upper 95% | p-value |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Just before | 2 | 56% | 56% | −0.7% | −10.5% | +9.2% | 0.879 |
    | 125 days before | 2 | 56% | 58% | −2.1% | −10.2% | +6.0% | 0.555 |
    | 250 days before | 2 | 57% | 59% | −1.4% | −10.0% | +7.2% | 0.695 |
- shown: Figure stoxx-betas-recorded
4:
- shown: |-
    |  | Paper A | Ours | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | Kolmogorov-Smirnov rejects normality at 1% | 100% | 100% | 100% | 100% |
    | Shapiro-Wilk rejects normality at 1% | 100% | 100% | 100% | 100% |
    | Negative skewness | 65% | 25% | 7% | 43% |
    | Positive excess kurtosis | 95% | 100% | 100% | 100% |
    | Correlation of λ₂₁ and λ₁₂ | – | 0.79 | 0.72 | 0.85 |
    | Correlation of κ₃₁ and κ₂₂ | – | 0.98 | 0.95 | 0.99 |
    | Correlation of κ₃₁ and κ₁₃ | – | 0.64 | 0.41 | 0.80 |
    | Correlation of κ₂₂ and κ₁₃ | – | 0.69 | 0.34 | 0.87 |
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
    | LS is not zero (subsampling) | 100% | 100% | 100% | 100% |
    | LQ is not zero (Monte Carlo) | 100% | 100% | – | – |
    | LQ is not zero (bootstrap) | 93% | 98% | – | – |
    | LQ is not zero (subsampling) | – | 98% | 94% | 100% |
    | LQ differs from LS (subsampling) | – | 8% | 0% | 15% |
    | Dates with a rank correlation significant at 1% | 97% | 100% | 100% | 100% |
    | Overlap of the top tenths | 38% | 54% | 48% | 60% |
12:
- shown: Figure stoxx-betas-figure-6
14:
- shown: Figure stoxx-betas-placebos
- shown: |-
    | Window ends | Crises | Before a crisis | Calm years | Difference | Lower 95% | Upper 95% | p-value |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Just before | 2 | 43% | 50% | −6.7% | −14.3% | +0.9% | 0.073 |
    | 125 days before | 2 | 50% | 48% | +1.4% | −10.5% | +13.4% | 0.726 |
    | 250 days before | 2 | 50% | 48% | +1.1% | −17.3% | +19.5% | 0.863 |
- shown: The answer on simulated prices. The LQ and LS betas differ significantly for 8% of the stocks, where chance would
    give about 5%. LQ is above LS for 43% of them before a crisis, and for 50% in calm years.
