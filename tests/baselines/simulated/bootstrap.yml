0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
- shown: |-
    | Model | F test p | F test p, paper | Bootstrap p | Bootstrap p, paper | Rise in p | Fitted F | Fitted F, paper |
    | :--- | ---: | ---: | ---: | ---: | :--- | :--- | :--- |
    | Model 1 | \<0.001 | 0.038 | 0.002 | 0.054 | +0.002 | 14.7 and 22.7 | – |
    | Model 2 | 0.009 | 0.038 | 0.097 | 0.133 | +0.088 | 63.0 and 8.2 | 12.8 and 33.6 |
    | Model 3 | 0.004 | 0.065 | 0.014 | 0.086 | +0.011 | 13.1 and 26.3 | 12.2 and 35.2 |
    | Model 4 | \<0.001 | 0.051 | 0.006 | 0.078 | +0.005 | 14.9 and 20.8 | – |
    | Model 5 | 0.008 | 0.063 | 0.098 | 0.097 | +0.090 | 75.1 and 8.0 | – |
- shown: Figure bootstrap-recorded
3:
- stdout: |
    By hand:       p = 0.005, the first alpha's interval ends at 0.163%
    fit.bootstrap: p = 0.005, the first alpha's interval ends at 0.163%
5:
- shown: Figure bootstrap-main
- shown: |-
    | Model | F test p | F test p, paper | Bootstrap p | Bootstrap p, paper | Rise in p | Fitted F | Fitted F, paper |
    | :--- | ---: | ---: | ---: | ---: | :--- | :--- | :--- |
    | Model 1 | \<0.001 | 0.038 | \<0.001 | 0.054 | +0.001 | 13.0 and 32.6 | – |
    | Model 2 | \<0.001 | 0.038 | \<0.001 | 0.133 | +0.001 | 14.7 and 23.8 | 12.8 and 33.6 |
    | Model 3 | \<0.001 | 0.065 | \<0.001 | 0.086 | +0.001 | 14.3 and 26.0 | 12.2 and 35.2 |
    | Model 4 | \<0.001 | 0.051 | 0.002 | 0.078 | +0.001 | 10.8 and 66.6 | – |
    | Model 5 | \<0.001 | 0.063 | 0.002 | 0.097 | +0.001 | 11.3 and 47.4 | – |
- shown: The answer on simulated prices. The bootstrap's p-value is above the F test's in 5 of the five models. At 5%, in
    log returns, the F test rejects 5 of them and the bootstrap 5. For Model 5 the two p-values are \<0.001 and 0.002.
7:
- shown: |-
    | Model | Method | Market | CV | Kurt | Skew |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | Model 1 | classical | 0 (0) | – | – | – |
    | Model 1 | bootstrap | 0 (0) | – | – | – |
    | Model 2 | classical | 0 (0) | 4 (0) | – | – |
    | Model 2 | bootstrap | 0 (0) | 4 (0) | – | – |
    | Model 3 | classical | 0 (0) | – | 6 (7) | – |
    | Model 3 | bootstrap | 0 (0) | – | 6 (8) | – |
    | Model 4 | classical | 0 (0) | – | – | 5 (2) |
    | Model 4 | bootstrap | 0 (0) | – | – | 5 (2) |
    | Model 5 | classical | 0 (0) | 4 (1) | – | 5 (3) |
    | Model 5 | bootstrap | 0 (0) | 4 (2) | – | 5 (3) |
9:
- shown: |-
    | Model | Source | F test p | Bootstrap p on normal data | Bootstrap p | Share due to the method |
    | :--- | :--- | ---: | ---: | ---: | ---: |
    | Model 1 | ours | \<0.001 | \<0.001 | \<0.001 | 35% |
    | Model 1 | paper | 0.038 | 0.050 | 0.054 | 76% |
    | Model 2 | ours | \<0.001 | \<0.001 | \<0.001 | 56% |
    | Model 2 | paper | 0.038 | 0.055 | 0.133 | 18% |
    | Model 3 | ours | \<0.001 | \<0.001 | \<0.001 | 76% |
    | Model 3 | paper | 0.065 | 0.085 | 0.086 | 94% |
    | Model 4 | ours | \<0.001 | 0.002 | 0.002 | 140% |
    | Model 4 | paper | 0.058 | 0.078 | 0.078 | 99% |
    | Model 5 | ours | \<0.001 | 0.001 | 0.002 | 66% |
    | Model 5 | paper | 0.063 | 0.082 | 0.097 | 54% |
10:
- stdout: |
    Portfolio 2-2-3 in Model 1 has an alpha of -0.0080.
    Printed interval:   -0.023 to -0.009
    Corrected interval: -0.015 to -0.001
    Slope of midpoints on estimates: 1.99 for alphas, 1.01 for betas
11:
- shown: Figure bootstrap-midpoints
13:
- shown: |-
    | Model | By printed t | By printed interval | By corrected interval | Unclear after rounding |
    | :--- | ---: | ---: | ---: | ---: |
    | Model 1 | 1 | 2 | 1 | 0 |
    | Model 2 | 1 | 6 | 1 | 1 |
    | Model 3 | 1 | 4 | 1 | 0 |
    | Model 4 | 0 | 4 | 0 | 2 |
    | Model 5 | 3 | 7 | 0 | 4 |
    | All | 6 | 23 | 3 | 7 |
15:
- shown: |-
    | Factor | Premium | Printed interval | Shift | Rounding error of shift | Corrected interval |
    | :--- | ---: | :--- | ---: | ---: | :--- |
    | Market | 1.02 | 0.39 to 2.45 | 0.47 | 0.03 | −0.08 to 1.98 |
    | CV | −0.15 | −0.70 to 0.39 | 0.01 | 0.01 | −0.71 to 0.38 |
    | Skew | −0.26 | −0.60 to −0.06 | −0.04 | 0.02 | −0.56 to −0.02 |
16:
- shown: |-
    | Portfolio | Source | Alpha, % | Market |
    | :--- | :--- | :--- | :--- |
    | 1-1-1 | ours | −0.68 to −0.01 | 0.93 to 1.18 |
    | 1-1-1 | paper | −0.45 to 0.35 | 0.47 to 0.67 |
    | 1-1-2 | ours | −0.62 to −0.17 | 0.84 to 0.97 |
    | 1-1-2 | paper | −0.20 to 0.40 | 0.56 to 0.70 |
    | 1-1-3 | ours | −0.32 to 0.84 | 0.64 to 1.06 |
    | 1-1-3 | paper | −0.43 to 0.57 | 0.49 to 0.74 |
    | 1-2-1 | ours | −0.53 to −0.04 | 1.00 to 1.18 |
    | 1-2-1 | paper | −0.21 to 0.49 | 0.48 to 0.65 |
    | 1-2-2 | ours | −0.48 to 0.10 | 0.84 to 1.00 |
    | 1-2-2 | paper | −0.40 to 0.30 | 0.53 to 0.74 |
    | 1-2-3 | ours | −0.37 to 0.18 | 1.00 to 1.14 |
    | 1-2-3 | paper | −0.33 to 0.37 | 0.44 to 0.63 |
    | 2-1-1 | ours | −0.79 to −0.02 | 1.01 to 1.25 |
    | 2-1-1 | paper | −0.69 to 0.51 | 0.77 to 1.07 |
    | 2-1-2 | ours | −0.53 to −0.15 | 0.98 to 1.11 |
    | 2-1-2 | paper | −0.78 to 0.42 | 0.82 to 1.11 |
    | 2-1-3 | ours | −0.49 to 0.36 | 1.03 to 1.30 |
    | 2-1-3 | paper | −0.98 to 0.52 | 0.73 to 1.08 |
    | 2-2-1 | ours | −1.27 to −0.24 | 1.04 to 1.39 |
    | 2-2-1 | paper | −0.90 to 0.30 | 0.69 to 1.02 |
    | 2-2-2 | ours | −0.49 to 0.56 | 1.00 to 1.24 |
    | 2-2-2 | paper | −1.24 to 0.26 | 0.65 to 1.01 |
    | 2-2-3 | ours | −0.50 to 0.09 | 1.02 to 1.16 |
    | 2-2-3 | paper | −1.50 to −0.10 | 0.73 to 1.11 |
- shown: |-
    | Portfolio | Source | Alpha, % | Market | CV |
    | :--- | :--- | :--- | :--- | :--- |
    | 1-1-1 | ours | −0.72 to −0.06 | 0.96 to 1.24 | −0.90 to −0.12 |
    | 1-1-1 | paper | −0.28 to 0.42 | 0.34 to 0.56 | 0.21 to 0.43 |
    | 1-1-2 | ours | −0.67 to −0.22 | 0.91 to 1.03 | −0.89 to −0.50 |
    | 1-1-2 | paper | −0.11 to 0.49 | 0.44 to 0.61 | 0.18 to 0.41 |
    | 1-1-3 | ours | −0.37 to 0.82 | 0.67 to 1.13 | −1.26 to 0.20 |
    | 1-1-3 | paper | −0.32 to 0.58 | 0.39 to 0.69 | 0.05 to 0.41 |
    | 1-2-1 | ours | −0.55 to −0.09 | 1.05 to 1.22 | −0.76 to −0.26 |
    | 1-2-1 | paper | −0.12 to 0.48 | 0.39 to 0.56 | 0.14 to 0.39 |
    | 1-2-2 | ours | −0.49 to 0.08 | 0.86 to 1.02 | −0.49 to 0.05 |
    | 1-2-2 | paper | −0.28 to 0.42 | 0.45 to 0.67 | 0.09 to 0.33 |
    | 1-2-3 | ours | −0.39 to 0.12 | 1.05 to 1.19 | −0.88 to −0.34 |
    | 1-2-3 | paper | −0.23 to 0.47 | 0.35 to 0.55 | 0.06 to 0.40 |
    | 2-1-1 | ours | −0.72 to 0.01 | 0.94 to 1.19 | 0.38 to 1.08 |
    | 2-1-1 | paper | 0.04 to 0.74 | 0.39 to 0.57 | 1.10 to 1.37 |
    | 2-1-2 | ours | −0.51 to −0.13 | 0.94 to 1.09 | 0.03 to 0.51 |
    | 2-1-2 | paper | −0.04 to 0.56 | 0.46 to 0.61 | 1.06 to 1.32 |
    | 2-1-3 | ours | −0.47 to 0.39 | 1.00 to 1.28 | −0.15 to 0.70 |
    | 2-1-3 | paper | −0.11 to 0.79 | 0.29 to 0.55 | 1.20 to 1.57 |
    | 2-2-1 | ours | −1.25 to −0.21 | 0.98 to 1.38 | −0.25 to 1.01 |
    | 2-2-1 | paper | −0.16 to 0.54 | 0.34 to 0.52 | 1.06 to 1.34 |
    | 2-2-2 | ours | −0.41 to 0.57 | 0.92 to 1.17 | 0.21 to 1.50 |
    | 2-2-2 | paper | −0.46 to 0.54 | 0.20 to 0.51 | 1.11 to 1.56 |
    | 2-2-3 | ours | −0.46 to 0.12 | 0.98 to 1.11 | 0.23 to 0.78 |
    | 2-2-3 | paper | −0.87 to 0.13 | 0.33 to 0.67 | 1.01 to 1.41 |
- shown: |-
    | Portfolio | Source | Alpha, % | Market | Kurt |
    | :--- | :--- | :--- | :--- | :--- |
    | 1-1-1 | ours | −0.67 to −0.01 | 0.92 to 1.19 | −0.48 to 0.37 |
    | 1-1-1 | paper | −0.43 to 0.27 | 0.44 to 0.67 | −0.56 to 0.21 |
    | 1-1-2 | ours | −0.59 to −0.16 | 0.87 to 0.99 | −0.67 to −0.09 |
    | 1-1-2 | paper | −0.28 to 0.42 | 0.54 to 0.70 | −0.49 to 0.19 |
    | 1-1-3 | ours | −0.31 to 0.88 | 0.68 to 1.08 | −1.31 to 0.04 |
    | 1-1-3 | paper | −0.43 to 0.57 | 0.48 to 0.77 | −0.51 to 0.49 |
    | 1-2-1 | ours | −0.54 to −0.06 | 0.99 to 1.16 | −0.03 to 0.54 |
    | 1-2-1 | paper | −0.14 to 0.46 | 0.51 to 0.68 | −0.15 to 0.56 |
    | 1-2-2 | ours | −0.49 to 0.09 | 0.83 to 0.98 | −0.06 to 0.58 |
    | 1-2-2 | paper | −0.25 to 0.45 | 0.59 to 0.78 | 0.03 to 0.86 |
    | 1-2-3 | ours | −0.39 to 0.11 | 0.96 to 1.09 | 0.47 to 1.02 |
    | 1-2-3 | paper | −0.28 to 0.42 | 0.48 to 0.67 | −0.11 to 0.76 |
    | 2-1-1 | ours | −0.76 to −0.01 | 1.02 to 1.28 | −0.77 to 0.02 |
    | 2-1-1 | paper | −0.84 to 0.36 | 0.66 to 0.95 | −2.08 to −0.54 |
    | 2-1-2 | ours | −0.50 to −0.13 | 1.00 to 1.13 | −0.65 to −0.16 |
    | 2-1-2 | paper | −0.93 to 0.17 | 0.70 to 1.00 | −1.98 to −0.57 |
    | 2-1-3 | ours | −0.45 to 0.38 | 1.08 to 1.33 | −1.10 to −0.17 |
    | 2-1-3 | paper | −1.13 to 0.37 | 0.62 to 0.98 | −2.10 to −0.37 |
    | 2-2-1 | ours | −1.33 to −0.31 | 0.99 to 1.30 | 0.67 to 1.69 |
    | 2-2-1 | paper | −1.02 to 0.18 | 0.65 to 0.93 | −1.51 to 0.03 |
    | 2-2-2 | ours | −0.50 to 0.51 | 0.96 to 1.20 | −0.09 to 1.19 |
    | 2-2-2 | paper | −1.25 to 0.35 | 0.65 to 1.04 | −0.95 to 0.94 |
    | 2-2-3 | ours | −0.53 to 0.04 | 0.98 to 1.12 | 0.31 to 0.98 |
    | 2-2-3 | paper | −1.51 to −0.11 | 0.75 to 1.13 | −1.00 to 0.96 |
- shown: |-
    | Portfolio | Source | Alpha, % | Market | Skew |
    | :--- | :--- | :--- | :--- | :--- |
    | 1-1-1 | ours | −0.50 to 0.15 | 0.93 to 1.15 | −0.80 to −0.30 |
    | 1-1-1 | paper | −0.32 to 0.38 | 0.46 to 0.65 | 0.07 to 0.60 |
    | 1-1-2 | ours | −0.64 to −0.18 | 0.84 to 0.98 | −0.11 to 0.25 |
    | 1-1-2 | paper | −0.02 to 0.48 | 0.55 to 0.66 | 0.36 to 0.69 |
    | 1-1-3 | ours | −0.40 to 0.76 | 0.64 to 1.08 | −0.30 to 0.68 |
    | 1-1-3 | paper | −0.21 to 0.59 | 0.49 to 0.68 | 0.44 to 1.01 |
    | 1-2-1 | ours | −0.39 to 0.07 | 1.01 to 1.16 | −0.60 to −0.22 |
    | 1-2-1 | paper | −0.09 to 0.51 | 0.47 to 0.63 | 0.11 to 0.53 |
    | 1-2-2 | ours | −0.53 to 0.10 | 0.85 to 1.00 | −0.17 to 0.31 |
    | 1-2-2 | paper | −0.21 to 0.39 | 0.51 to 0.70 | 0.27 to 0.69 |
    | 1-2-3 | ours | −0.48 to 0.07 | 1.00 to 1.15 | 0.13 to 0.52 |
    | 1-2-3 | paper | −0.03 to 0.47 | 0.42 to 0.56 | 0.58 to 1.00 |
    | 2-1-1 | ours | −0.56 to 0.18 | 1.00 to 1.22 | −0.99 to −0.39 |
    | 2-1-1 | paper | −0.66 to 0.54 | 0.75 to 1.06 | −0.18 to 0.78 |
    | 2-1-2 | ours | −0.50 to −0.12 | 0.97 to 1.11 | −0.27 to 0.09 |
    | 2-1-2 | paper | −0.54 to 0.56 | 0.79 to 1.08 | 0.23 to 1.07 |
    | 2-1-3 | ours | −0.60 to 0.21 | 1.05 to 1.31 | 0.11 to 0.80 |
    | 2-1-3 | paper | −0.51 to 0.69 | 0.67 to 1.00 | 0.85 to 1.88 |
    | 2-2-1 | ours | −0.93 to −0.01 | 1.04 to 1.33 | −1.23 to −0.56 |
    | 2-2-1 | paper | −0.84 to 0.36 | 0.68 to 1.01 | −0.34 to 0.72 |
    | 2-2-2 | ours | −0.39 to 0.62 | 0.98 to 1.23 | −0.76 to 0.20 |
    | 2-2-2 | paper | −0.97 to 0.53 | 0.59 to 0.96 | 0.32 to 1.65 |
    | 2-2-3 | ours | −0.61 to −0.12 | 1.03 to 1.18 | 0.32 to 0.70 |
    | 2-2-3 | paper | −0.90 to 0.20 | 0.68 to 0.98 | 1.24 to 2.09 |
- shown: |-
    | Portfolio | Source | Alpha, % | Market | CV | Skew |
    | :--- | :--- | :--- | :--- | :--- | :--- |
    | 1-1-1 | ours | −0.54 to 0.10 | 0.97 to 1.21 | −0.84 to −0.17 | −0.81 to −0.29 |
    | 1-1-1 | paper | −0.20 to 0.40 | 0.35 to 0.56 | 0.17 to 0.42 | −0.06 to 0.48 |
    | 1-1-2 | ours | −0.69 to −0.24 | 0.91 to 1.03 | −0.90 to −0.49 | −0.06 to 0.22 |
    | 1-1-2 | paper | 0.00 to 0.60 | 0.46 to 0.59 | 0.12 to 0.35 | 0.26 to 0.61 |
    | 1-1-3 | ours | −0.45 to 0.74 | 0.68 to 1.15 | −1.23 to 0.19 | −0.29 to 0.68 |
    | 1-1-3 | paper | −0.10 to 0.70 | 0.42 to 0.67 | −0.04 to 0.30 | 0.35 to 0.99 |
    | 1-2-1 | ours | −0.42 to 0.02 | 1.06 to 1.19 | −0.77 to −0.25 | −0.56 to −0.23 |
    | 1-2-1 | paper | −0.10 to 0.50 | 0.39 to 0.55 | 0.10 to 0.37 | 0.02 to 0.43 |
    | 1-2-2 | ours | −0.53 to 0.08 | 0.86 to 1.03 | −0.49 to 0.05 | −0.17 to 0.30 |
    | 1-2-2 | paper | −0.20 to 0.40 | 0.46 to 0.65 | 0.02 to 0.28 | 0.19 to 0.64 |
    | 1-2-3 | ours | −0.50 to 0.01 | 1.05 to 1.21 | −0.88 to −0.34 | 0.14 to 0.52 |
    | 1-2-3 | paper | −0.10 to 0.50 | 0.36 to 0.53 | −0.01 to 0.26 | 0.52 to 0.96 |
    | 2-1-1 | ours | −0.50 to 0.22 | 0.93 to 1.15 | 0.43 to 1.04 | −0.97 to −0.41 |
    | 2-1-1 | paper | 0.00 to 0.70 | 0.39 to 0.57 | 1.12 to 1.40 | −0.44 to 0.06 |
    | 2-1-2 | ours | −0.47 to −0.11 | 0.94 to 1.09 | 0.03 to 0.51 | −0.28 to 0.08 |
    | 2-1-2 | paper | 0.00 to 0.50 | 0.47 to 0.61 | 1.02 to 1.30 | −0.02 to 0.40 |
    | 2-1-3 | ours | −0.58 to 0.23 | 1.02 to 1.28 | −0.14 to 0.69 | 0.11 to 0.79 |
    | 2-1-3 | paper | 0.00 to 0.80 | 0.31 to 0.51 | 1.09 to 1.45 | 0.53 to 1.18 |
    | 2-2-1 | ours | −0.90 to 0.01 | 0.98 to 1.31 | −0.21 to 0.99 | −1.24 to −0.57 |
    | 2-2-1 | paper | −0.20 to 0.40 | 0.34 to 0.52 | 1.08 to 1.39 | −0.48 to −0.07 |
    | 2-2-2 | ours | −0.29 to 0.66 | 0.91 to 1.16 | 0.26 to 1.50 | −0.75 to 0.12 |
    | 2-2-2 | paper | −0.30 to 0.70 | 0.20 to 0.50 | 1.07 to 1.49 | 0.14 to 0.84 |
    | 2-2-3 | ours | −0.57 to −0.09 | 0.99 to 1.14 | 0.24 to 0.75 | 0.32 to 0.69 |
    | 2-2-3 | paper | −0.40 to 0.20 | 0.39 to 0.59 | 0.90 to 1.16 | 1.01 to 1.51 |
18:
- shown: |-
    | Months in a block | Bootstrap p | Width for alphas, % | Width for betas | Width for premia, % | Relative width | Singular draws |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | 1 | \<0.001 | 0.679 | 0.514 | 0.841 | 1.002 | 0 |
    | 2 | 0.002 | 0.675 | 0.503 | 0.860 | 1.000 | 0 |
    | 3 | 0.003 | 0.662 | 0.498 | 0.810 | 0.971 | 0 |
    | 6 | 0.009 | 0.668 | 0.491 | 0.717 | 0.933 | 0 |
    | 12 | 0.023 | 0.676 | 0.476 | 0.689 | 0.917 | 0 |
22:
- stdout: |
    Over 33 rates, the two runs differ by 0.5 standard errors in the median, and 4.0 at most.
23:
- shown: |-
    | Measure | Method | Normal | Fat tails | Autocorrelated |
    | :--- | :--- | :--- | :--- | :--- |
    | size | F | 5.8 (0.5) | 5.4 (0.5) | 25.7 (1.0) |
    | size | bootstrap | 3.9 (0.4) | 1.8 (0.3) | 11.5 (0.7) |
    | size | sign flips | 5.2 (0.5) | 4.7 (0.5) | 6.6 (0.6) |
    | power | F | 82.3 (0.9) | 85.7 (0.8) | 89.0 (0.7) |
    | power | bootstrap | 77.5 (0.9) | 75.2 (1.0) | 75.2 (1.0) |
    | power | sign flips | 77.2 (0.9) | 82.7 (0.8) | 60.6 (1.1) |
    | coverage | alphas | 94.4 (0.2) | 94.4 (0.2) | 90.9 (0.3) |
    | coverage | betas | 94.1 (0.1) | 92.1 (0.2) | 93.7 (0.1) |
    | coverage | premia | 94.0 (0.3) | 94.0 (0.3) | 92.7 (0.3) |
    | coverage | alphas as printed | 54.4 (0.5) | 52.1 (0.5) | 51.7 (0.5) |
    | coverage | premia as printed | 82.8 (0.5) | 82.5 (0.5) | 79.8 (0.5) |
