0:
- shown: 'Study: European prices. EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 index,
    and European firms of all sizes, dead ones included, monthly, against the European market with dividends, in euros.'
3:
- shown: |-
    | Panel | From | To | Dates | Stocks | Stocks on a typical date |
    | :--- | :--- | :--- | ---: | ---: | ---: |
    | Daily | 2001-01-02 | 2015-12-31 | 3,842 | 148 | 141 |
    | Daily, members | 2006-01-03 | 2024-12-30 | 4,869 | 771 | 320 |
    | Monthly | 2000-01-31 | 2022-12-31 | 276 | 2,167 | 1,151 |
    | Monthly, large survivors | 2000-01-31 | 2022-12-31 | 276 | 429 | 429 |
- shown: |-
    | Crisis | From | To |
    | :--- | :--- | :--- |
    | 2001–2003 bear market | 2001-09-11 | 2003-03-12 |
    | Financial crisis | 2007-08-09 | 2009-03-09 |
    | Sovereign debt crisis | 2011-07-01 | 2012-07-26 |
    | COVID-19 crash | 2020-02-20 | 2020-06-30 |
4:
- shown: |-
    | Unit | Screen | Sweden | Norway | Belgium | Switzerland | Large firms |
    | :--- | :--- | ---: | ---: | ---: | ---: | ---: |
    | Series | On file | 2,075 | 357 | 223 | 384 | 508 |
    | Series | No price that moves | 1,138 | 8 | 7 | 0 | 0 |
    | Series | Secondary listing, or large and financial | 38 | 0 | 0 | 0 | 79 |
    | Series | Not an ordinary share | 0 | 1 | 4 | 0 | 0 |
    | Series | In the sample already | 0 | 0 | 0 | 1 | 68 |
    | Series | Kept | 899 | 348 | 212 | 383 | 361 |
    | Prices | Padding after death | 37,331 | 18,826 | 11,290 | 96 | 0 |
    | Prices | Reversed tick | 8 | 3 | 8 | 1 | 0 |
    | Prices | After a level below 0.10 | 801 | 921 | 111 | 153 | 27 |
    | Prices | Reverse split or change of unit | 3 | 5 | 3 | 0 | 0 |
    | Prices | Kept | 74,409 | 44,679 | 36,426 | 77,943 | 99,609 |
5:
- stdout: "kind            rule          \nbad tick        bad tick            3\ncrash           lone jump           2\n\
    filled holiday  filled holiday    100\nnon-positive    non-positive        1\nsplit           possible split      1\n\
    \                split               1\nstale run       stale run           1\n"
6:
- shown: Figure data-falls
- shown: |-
    | Rule | Daily | Daily, members | Monthly | Monthly, large survivors |
    | :--- | ---: | ---: | ---: | ---: |
    | Non-positive | 0 | 267 | 0 | 2 |
    | Negative history | 0 | 8,840 | 0 | 0 |
    | Filled holiday | 5,669 | 2,229 | 0 | 0 |
    | Stale run | 755 | 1,695 | 0 | 10 |
    | Bad tick | 274 | 44 | 17 | 0 |
    | Split | 11 | 4 | 0 | 0 |
    | Level shift | 2 | 5 | 10 | 0 |
    | Possible split | 14 | 50 | 0 | 0 |
    | Reversal | 0 | 0 | 0 | 1 |
    | Lone jump | 1 | 9 | 0 | 23 |
    | Total loss | 0 | 0 | 0 | 0 |
7:
- shown: Figure data-main
- shown: |-
    | Stock | Date | Rule | Log move | Repaired | LQ beta with the jump | LQ beta without |
    | :--- | :--- | :--- | ---: | :--- | ---: | ---: |
    | Intesa Sanpaolo | 2003-04-22 | level shift | −4.23 | yes | −5.88 | 1.57 |
    | Ashtead | 2003-03-13 | possible split | −1.13 | no | −2.46 | 2.12 |
    | Engie | 2001-05-15 | split | −1.57 | yes | −2.17 | 1.52 |
    | ARM | 2002-10-02 | possible split | −0.99 | no | −1.76 | 1.51 |
    | Barclays | 2002-04-29 | split | −2.76 | yes | 5.64 | 2.66 |
    | Inditex | 2014-07-21 | bad tick | −1.62 | yes | 3.16 | 0.40 |
    | Dixons Carphone | 2012-01-30 | split | −0.68 | yes | 3.46 | 0.71 |
    | Safran | 2004-12-22 | split | 1.64 | yes | 3.63 | 1.07 |
9:
- shown: |-
    | Measure | Days in doubt | Estimate | Lower 95% | Upper 95% |
    | :--- | :--- | ---: | ---: | ---: |
    | Hedging error, all days | Left out | +9.3% | +6.1% | +13.0% |
    | Hedging error, all days | Left in | +11.8% | +7.2% | +19.0% |
    | Hedging error, worst days | Left out | +35.5% | +21.5% | +54.6% |
    | Hedging error, worst days | Left in | +43.9% | +28.4% | +62.0% |
    | Warning of a crisis | Left out | −0.7% | −10.5% | +9.2% |
    | Warning of a crisis | Left in | −0.3% | −10.7% | +10.0% |
10:
- shown: |-
    | Stock | Date | Rule | Log move | Repaired |
    | :--- | :--- | :--- | ---: | :--- |
    | ST GOEDELPLEIN (Belgium) | 2017-12-31 | level shift | 17.42 | yes |
    | ST GOEDELPLEIN (Belgium) | 2017-11-30 | level shift | 7.52 | yes |
    | NORDA (Norway) | 2016-09-30 | level shift | 5.44 | yes |
    | SENSORI AB (PUBL) (Sweden) | 2015-11-30 | bad tick | 3.93 | yes |
    | CANDELA INVEST (Belgium) | 2016-11-30 | level shift | 3.91 | yes |
    | 2VALORISE (Belgium) | 2016-03-31 | bad tick | −3.28 | yes |
    | PHARCO (Belgium) | 2016-01-31 | bad tick | −2.67 | yes |
    | TECHSTEP (Norway) | 2016-03-31 | level shift | 2.44 | yes |
