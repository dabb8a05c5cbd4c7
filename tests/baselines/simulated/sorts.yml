0:
- shown: 'Study: simulated prices. Monthly prices of 240 stocks, from January 2008 to February 2018. What this page computes
    shows how the methods behave, and is no verdict on the papers. Passages marked as European report a recorded run on real
    prices.'
2:
- shown: |-
    | Portfolio | Firms | Mean return | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | 1-1-1 | 66 | +0.85% | +0.21% | +1.50% |
    | 1-1-2 | 152 | +0.84% | +0.20% | +1.48% |
    | 1-1-3 | 39 | +0.93% | +0.21% | +1.64% |
    | 1-2-1 | 141 | +0.81% | +0.20% | +1.43% |
    | 1-2-2 | 87 | +0.56% | −0.13% | +1.25% |
    | 1-2-3 | 118 | +0.66% | +0.04% | +1.28% |
    | 2-1-1 | 74 | +0.29% | −0.75% | +1.32% |
    | 2-1-2 | 196 | +0.62% | −0.36% | +1.60% |
    | 2-1-3 | 71 | +0.33% | −0.63% | +1.29% |
    | 2-2-1 | 77 | −0.01% | −1.10% | +1.07% |
    | 2-2-2 | 44 | −0.24% | −1.29% | +0.81% |
    | 2-2-3 | 128 | −0.37% | −1.32% | +0.58% |
    | 2-2-1 to 2-2-3, minus the other nine | – | −0.86% | −1.25% | −0.48% |
- shown: |-
    | Factors | Paper B | Our correlation | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | Market and CV | 0.60 | 0.42 | 0.25 | 0.56 |
    | Market and Kurt | −0.42 | −0.23 | −0.40 | −0.05 |
    | Market and Skew | 0.18 | −0.03 | −0.22 | 0.16 |
    | CV and Kurt | −0.55 | −0.24 | −0.41 | −0.06 |
    | CV and Skew | 0.29 | 0.15 | −0.03 | 0.33 |
    | Kurt and Skew | 0.17 | 0.33 | 0.15 | 0.49 |
- shown: |-
    | Measure | Firms | Mean | t of mean | Alpha | Lower 95% | Upper 95% | Beta |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | In logs, filtered firms | 1,880 | +0.84% | 2.85 | +1.06% | +0.52% | +1.59% | −0.25 |
    | In logs, all firms | 1,909 | +0.90% | 3.06 | +1.13% | +0.62% | +1.64% | −0.26 |
    | Simple, rebalanced | 1,909 | −0.64% | −1.82 | −0.33% | −0.90% | +0.24% | −0.32 |
    | In money | 1,909 | −0.60% | −1.59 | −0.31% | −0.94% | +0.32% | −0.31 |
    | In money, 2001–2022 | 2,167 | −0.17% | −0.59 | −0.01% | −0.46% | +0.44% | −0.44 |
    | Paper B, implied, in logs | 1,913 | – | – | +0.54% | – | – | – |
- shown: Figure sorts-recorded
4:
- shown: |-
    | Price | CV | Kurt | Skew |
    | :--- | ---: | ---: | ---: |
    | Rises 3 each month | 0.09 | −1.22 | 0.00 |
    | Zigzags by 10 | 0.05 | −2.00 | 0.00 |
    | Jumps 30 in December | 0.08 | 7.09 | 3.02 |
    | Falls 30 in February | 0.08 | 7.09 | 3.02 |
6:
- shown: |-
    | Year | Firms with a price | In paper B |
    | :--- | ---: | ---: |
    | 2009 | 232 | 1,631 |
    | 2010 | 232 | 1,643 |
    | 2011 | 236 | 1,672 |
    | 2012 | 236 | 1,706 |
    | 2013 | 234 | 1,729 |
    | 2014 | 233 | 1,737 |
    | 2015 | 227 | 1,789 |
    | 2016 | 227 | 1,833 |
    | 2017 | 226 | 1,864 |
    | 2018 | 225 | 1,878 |
7:
- stdout: |
    January 2009: high CV earns -15.04% and low CV -14.95%
9:
- shown: Figure sorts-main
- shown: |-
    | Portfolio | Firms | Mean return | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | 1-1-1 | 15 | −0.36% | −1.22% | +0.50% |
    | 1-1-2 | 27 | −0.43% | −1.12% | +0.26% |
    | 1-1-3 | 5 | +0.25% | −0.65% | +1.15% |
    | 1-2-1 | 26 | −0.34% | −1.18% | +0.50% |
    | 1-2-2 | 18 | −0.23% | −0.95% | +0.50% |
    | 1-2-3 | 24 | −0.14% | −0.96% | +0.68% |
    | 2-1-1 | 17 | −0.47% | −1.30% | +0.36% |
    | 2-1-2 | 38 | −0.39% | −1.21% | +0.43% |
    | 2-1-3 | 12 | −0.17% | −1.08% | +0.75% |
    | 2-2-1 | 11 | −0.82% | −1.74% | +0.11% |
    | 2-2-2 | 8 | +0.01% | −0.92% | +0.94% |
    | 2-2-3 | 27 | −0.27% | −1.10% | +0.56% |
    | 2-2-1 to 2-2-3, minus the other nine | – | −0.11% | −0.36% | +0.14% |
10:
- shown: |-
    | Factors | Paper B | Our correlation | Lower 95% | Upper 95% |
    | :--- | ---: | ---: | ---: | ---: |
    | Market and CV | 0.60 | 0.37 | 0.20 | 0.52 |
    | Market and Kurt | −0.42 | 0.23 | 0.05 | 0.40 |
    | Market and Skew | 0.18 | −0.04 | −0.23 | 0.15 |
    | CV and Kurt | −0.55 | 0.01 | −0.17 | 0.20 |
    | CV and Skew | 0.29 | −0.02 | −0.20 | 0.17 |
    | Kurt and Skew | 0.17 | 0.15 | −0.04 | 0.33 |
12:
- shown: |-
    | Measure | Firms | Mean | t of mean | Alpha | Lower 95% | Upper 95% | Beta |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | In logs, filtered firms | 236 | −0.09% | −0.50 | −0.10% | −0.45% | +0.25% | −0.07 |
    | In logs, all firms | 240 | −0.08% | −0.47 | −0.09% | −0.43% | +0.24% | −0.08 |
    | Simple, rebalanced | 240 | −0.13% | −0.80 | −0.14% | −0.46% | +0.18% | −0.09 |
    | In money | 240 | −0.07% | −0.44 | −0.08% | −0.42% | +0.25% | −0.08 |
    | In money, 2003–2021 | 240 | +0.01% | 0.09 | +0.02% | −0.23% | +0.27% | −0.13 |
    | Paper B, implied, in logs | 1,913 | – | – | +0.54% | – | – | – |
- shown: The answer on simulated prices. Paper B's advice returns −0.09% a month in logs, on the filtered firms (t = −0.50).
    In money it returns −0.07% (t = −0.44), and its alpha has a 95% interval from −0.42% to 0.25%.
