0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
4:
- shown: The results for Europe and the nine markets are those of the recorded run, so nothing is downloaded. Set always\_rerun
    to compute those of the markets again.
5:
- shown: On this study, LQ has the larger error in 9 of 9 rounds. Over all rounds (a geometric mean), its squared error differs
    from that of LS by +36.0%.
10:
- shown: |-
    | Claim | Other markets | Europe | Pooled estimate |
    | :--- | :--- | :--- | :--- |
    | A13: LQ hedges better in turmoil | does not hold | does not hold | +37.0% \[+20.7%, +225.5%\] |
    | A14: LQ warns of crises | inconclusive | inconclusive | 0% \[−5%, +4%\] |
    | A18: LQ gives a higher Sharpe ratio | holds | inconclusive | +0.1217 \[+0.0952, +0.1481\] |
    | A26: LQ gives a better value at risk | does not hold | does not hold | −12.2% \[−22.0%, −2.4%\] |
    | B11: CV and skewness each beat kurtosis | inconclusive | inconclusive | 0.000 \[−0.008, +0.008\] |
    | B12: CV and skewness improve on the CAPM | holds | holds | +0.041 \[+0.028, +0.054\] |
    | B21: Paper B's advice pays an investor | does not hold | does not hold | −0.10% \[−0.46%, +0.26%\] |
    | B22: Paper B's advice pays in log returns | does not hold | holds | +0.17% \[−0.17%, +0.52%\] |
11:
- shown: Figure other-markets-main
13:
- shown: |-
    | Market | Rounds | Won by LQ | Excess | Lower 95% | Upper 95% | Median excess |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | Swedish stocks | 16 | 0 | +12.9% | +6.6% | +21.7% | +2.0% |
    | Dow Jones 30 | 53 | 0 | +5.5% | +3.5% | +8.0% | +0.7% |
    | US stocks, 2006–2014 | 7 | 0 | +13.1% | +7.3% | +19.8% | +1.7% |
    | US stocks, 2015–2020 | 4 | 0 | +14.1% | −11.8% | +113.8% | +1.3% |
    | Hong Kong stocks | 15 | 0 | +6.2% | +2.7% | +10.6% | +1.1% |
    | US industries | 94 | 20 | +3.3% | +2.1% | +4.7% | +0.6% |
15:
- shown: Figure other-markets-a14
- shown: |-
    | Market | Crises dated | Crises tested | Calm years | Share before a crisis | Share in calm years |
    | :--- | ---: | ---: | ---: | ---: | ---: |
    | Swedish stocks | 8 | 3 | 6 | 58% | 59% |
    | Dow Jones 30 | 10 | 7 | 34 | 61% | 59% |
    | US stocks, 2006–2014 | 2 | 1 | 5 | 48% | 47% |
    | US stocks, 2015–2020 | 1 | 1 | 4 | 51% | 55% |
    | Hong Kong stocks | 9 | 3 | 4 | 76% | 71% |
    | US industries | 30 | 18 | 50 | 63% | 66% |
16:
- shown: Figure other-markets-a18
18:
- shown: |-
    | Market | Sharpe, LS | Sharpe, LQ | Sharpe, noise | Sharpe, equal | Beta, LS | Beta, LQ | Beta, noise |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Swedish stocks | 0.29 | 0.97 | 0.87 | 1.18 | 0.79 | 0.55 | 0.57 |
    | Dow Jones 30 | 0.90 | 0.88 | 0.90 | 0.95 | 1.02 | 1.00 | 1.01 |
    | US stocks, 2006–2014 | 0.58 | 0.58 | 0.58 | 0.59 | 1.04 | 1.07 | 1.07 |
    | US stocks, 2015–2020 | 0.60 | 0.63 | 0.64 | 0.67 | 1.04 | 1.03 | 1.04 |
    | Hong Kong stocks | 0.68 | 0.72 | 0.71 | 0.77 | 0.99 | 0.93 | 0.97 |
    | US industries | 0.64 | 0.65 | 0.64 | 0.67 | 1.00 | 0.98 | 1.01 |
19:
- shown: Figure other-markets-a26
20:
- shown: Figure other-markets-b12
21:
- shown: Figure other-markets-b11
22:
- shown: Figure other-markets-b22
- shown: Figure other-markets-b21
