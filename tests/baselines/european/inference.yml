0:
- shown: 'Study: European prices. EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 index,
    and European firms of all sizes, dead ones included, monthly, against the European market with dividends, in euros.'
3:
- stdout: |
    As printed  shape 2.9331, kurtosis 2.4414, excess kurtosis -0.5586
    Transposed  shape 2.0702, kurtosis 2.9331, excess kurtosis -0.0669
    Matching    shape 1.1354, kurtosis 5.0702, excess kurtosis  2.0702
4:
- shown: Figure inference-densities
6:
- shown: Figure inference-efficiency-curve
- shown: |-
    | Shape | 100 days | 1,000 days | Theory |
    | :--- | ---: | ---: | ---: |
    | 1 | 0.18 | 0.11 | 0.10 |
    | 1.5 | 0.41 | 0.33 | 0.33 |
    | 2 | 0.63 | 0.59 | 0.60 |
    | 3 | 1.01 | 1.10 | 1.05 |
    | 4 | 1.29 | 1.42 | 1.37 |
    | 8 | 1.75 | 1.89 | 1.94 |
8:
- shown: |-
    | Tail index | LQ, theory | LQ, simulated | LS, simulated |
    | :--- | ---: | ---: | ---: |
    | 2.5 | 0.07 | 0.10 | −0.54 |
    | 3 | 0.00 | −0.03 | −0.45 |
    | 4 | −0.25 | −0.26 | −0.48 |
    | 5 | −0.40 | −0.34 | −0.43 |
    | 12 | −0.50 | −0.50 | −0.42 |
11:
- shown: |-
    | Share of days in the tail | Tail index | 95% from | 95% to | With t(3) errors | With t(4) errors | With t(6) errors |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: |
    | 1.0% | 3.38 | 3.09 | 3.66 | 2.94 | 3.66 | 4.80 |
    | 2.0% | 3.27 | 2.89 | 3.65 | 2.81 | 3.56 | 4.46 |
    | 4.0% | 3.00 | 2.67 | 3.33 | 2.74 | 3.29 | 4.05 |
13:
- shown: Figure inference-main
- shown: |-
    |  | LS | LQ |
    | :--- | ---: | ---: |
    | Median share of the loss | 3.2% | 23.4% |
    | Median share with normal errors | 0.4% | 1.8% |
    | Stocks with over half from one day | 0% | 20% |
    | Median change of slope without that day | 0.004 | 0.053 |
    | Largest change of slope | 0.110 | 3.265 |
15:
- shown: |-
    | Returns in | Draws of unit scale | Draws of the residuals' scale |
    | :--- | ---: | ---: |
    | Decimals | 0.932 | \<0.001 |
    | Percent | \<0.001 | \<0.001 |
    | Basis points | \<0.001 | \<0.001 |
16:
- stdout: |
    By hand       interval 0.111 to 0.636, p-value 0.0034
    lq.beta_test  interval 0.111 to 0.636, p-value 0.0034
18:
- stdout: |
    EPD 2.93 rejects the true beta for 57.0% of the stocks
    Subsampling rejects the true beta for 4.5% of the stocks
20:
- shown: |-
    | Errors | Subsampling | EPD 2.93 | EPD 2.07 | EPD 1.14 | Bootstrap | LS | LQ = LS |
    | :--- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
    | Normal | 4.6% | 12.3% | 6.0% | 0.0% | 7.9% | 5.0% | 1.9% |
    | EPD(1.14) | 3.5% | 32.7% | 21.7% | 4.4% | 6.9% | 4.4% | 4.6% |
    | t(4) | 3.5% | 54.2% | 44.4% | 19.2% | 7.5% | 3.5% | 4.8% |
    | Skewed | 4.2% | 44.4% | 32.5% | 7.7% | 7.3% | 2.9% | 4.8% |
    | Shared volatility | 6.5% | 58.8% | 50.0% | 26.5% | 11.2% | 8.3% | 4.2% |
    | Mean size | 4.5% | 40.5% | 30.9% | 11.5% | 8.2% | 4.8% | 4.0% |
    | Mean power | 97.7% | 99.7% | 99.5% | 98.9% | 98.0% | 99.9% | 98.8% |
21:
- stdout: |
    The true LQ slope, 1.24, is rejected in 11.4% of 1,000 samples
