0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
4:
- shown: 'These markets show their recorded results: Swedish stocks; the Dow Jones 30; US stocks, 2006–2014; US stocks, 2015–2020;
    Hong Kong stocks; US industries; North American firms; Japanese firms; emerging-market firms.'
5:
- shown: |-
    | Claim | Verdict | Estimate | Lower | Upper |
    | :--- | :--- | ---: | ---: | ---: |
    | A13. LQ hedges better in turmoil | does not hold | +31.8% | +16.1% | +214.2% |
    | A14. LQ warns of crises | inconclusive | −0.4% | −4.9% | +4.1% |
    | A18. LQ gives a higher Sharpe ratio | inconclusive | +0.033 | +0.009 | +0.057 |
    | A26. LQ gives a better value at risk | does not hold | −9.2% | −17.3% | −1.1% |
    | B11. CV and skewness each beat kurtosis | inconclusive | 0.000 | −0.008 | +0.008 |
    | B12. The model fits better than the CAPM | holds | +0.041 | +0.027 | +0.054 |
    | B16. The bootstrap is more conservative | holds | +0.025 | +0.022 | +0.029 |
    | B21. The advice pays an investor | inconclusive | −0.10% | −0.46% | +0.26% |
6:
- shown: Figure other-markets-main
7:
- shown: 'These markets show their recorded results: Swedish stocks.'
- shown: |-
    | Portfolios | Lead over LS | Lower | Upper | Realised beta |
    | :--- | ---: | ---: | ---: | ---: |
    | LQ, shares held | +0.16 | +0.04 | +0.27 | 0.55 |
    | LS plus noise, shares held | +0.14 | +0.03 | +0.25 | 0.57 |
    | Equal weights, shares held | +0.26 | +0.11 | +0.40 | 0.50 |
    | LQ, weights restored daily | +0.63 | +0.51 | +0.74 | 0.56 |
    | LQ, the paper's log returns | −0.12 | −0.22 | −0.02 | 0.56 |
8:
- shown: Figure other-markets-b
