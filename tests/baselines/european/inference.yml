0:
- shown: 'Study: European prices. Daily prices of 148 stocks, from January 2001 to December 2015.'
4:
- stdout: |
    As printed  shape 2.9331, kurtosis 2.4414
    Swapped     shape 2.0702, kurtosis 2.9331
    Matching    shape 1.1354, kurtosis 5.0702
6:
- shown: Figure inference-efficiency
7:
- shown: |-
    | Errors and market | LQ, theory | LQ, simulated | LS, simulated |
    | :--- | ---: | ---: | ---: |
    | t(2.5), normal market | 0.07 | 0.12 | −0.40 |
    | t(3), normal market | 0.00 | 0.00 | −0.47 |
    | t(4), normal market | −0.25 | −0.17 | −0.54 |
    | t(5), normal market | −0.40 | −0.32 | −0.51 |
    | t(12), normal market | −0.50 | −0.54 | −0.47 |
    | t(3), t(3) market | −0.11 | −0.10 | −0.51 |
9:
- shown: |-
    | Errors | Hill's tail index | Worst day, LS | Worst day, LQ |
    | :--- | ---: | ---: | ---: |
    | These stocks | 3.3 | 3% | 23% |
    | t(3) | 2.8 | 5% | 36% |
    | t(4) | 3.4 | 2% | 22% |
    | t(6) | 4.4 | 1% | 10% |
    | Normal | 7.8 | 0% | 2% |
- shown: Figure inference-main
10:
- stdout: |
    In decimals, p = 0.9260
    In basis points, p = 0.0005
13:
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
14:
- stdout: |
    With such errors, subsampling has a size of 14% in 1,000 samples.
