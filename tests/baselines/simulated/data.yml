0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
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
- shown: |-
    | Measure | Days in doubt | Estimate | Lower 95% | Upper 95% |
    | :--- | :--- | ---: | ---: | ---: |
    | Hedging error, all days | Left out | +9.3% | +6.1% | +13.0% |
    | Hedging error, all days | Left in | +11.8% | +7.2% | +19.0% |
    | Hedging error, worst days | Left out | +35.5% | +21.5% | +54.6% |
    | Hedging error, worst days | Left in | +43.9% | +28.4% | +62.0% |
    | Warning of a crisis | Left out | −0.7% | −10.5% | +9.2% |
    | Warning of a crisis | Left in | −0.3% | −10.7% | +10.0% |
- shown: Figure data-recorded
3:
- shown: |-
    | Panel | From | To | Dates | Stocks | Stocks on a typical date |
    | :--- | :--- | :--- | ---: | ---: | ---: |
    | Daily | 2006-01-02 | 2015-12-31 | 2,609 | 80 | 78 |
    | Daily, members | 2006-01-02 | 2020-12-31 | 3,914 | 60 | 52 |
    | Monthly | 2002-01-31 | 2021-12-31 | 240 | 240 | 231 |
    | Monthly, large survivors | 2002-01-31 | 2021-12-31 | 240 | 105 | 105 |
- shown: |-
    | Crisis | From | To |
    | :--- | :--- | :--- |
    | First simulated crisis | 2008-01-01 | 2009-03-31 |
    | Second simulated crisis | 2011-07-01 | 2012-06-30 |
    | Third simulated crisis | 2020-02-15 | 2020-06-30 |
4:
- shown: |-
    | Unit | Screen | Simulated |
    | :--- | :--- | ---: |
    | Series | On file | 240 |
    | Series | Kept | 240 |
    | Prices | Padding after death | 0 |
    | Prices | Reversed tick | 0 |
    | Prices | After a level below 0.10 | 0 |
    | Prices | Reverse split or change of unit | 0 |
    | Prices | Kept | 55,367 |
5:
- stdout: "kind            rule          \nbad tick        bad tick            3\ncrash           lone jump           2\n\
    filled holiday  filled holiday    100\nnon-positive    non-positive        1\nsplit           possible split      1\n\
    \                split               1\nstale run       stale run           1\n"
6:
- shown: Figure data-falls
- shown: |-
    | Rule | Daily | Daily, members | Monthly | Monthly, large survivors |
    | :--- | ---: | ---: | ---: | ---: |
    | Non-positive | 1 | 1 | 0 | 0 |
    | Negative history | 0 | 0 | 0 | 0 |
    | Filled holiday | 100 | 150 | 0 | 0 |
    | Stale run | 12 | 12 | 0 | 0 |
    | Bad tick | 5 | 5 | 0 | 0 |
    | Split | 1 | 2 | 0 | 0 |
    | Level shift | 0 | 0 | 0 | 0 |
    | Possible split | 1 | 0 | 1 | 1 |
    | Reversal | 0 | 0 | 0 | 0 |
    | Lone jump | 2 | 2 | 6 | 6 |
    | Total loss | 0 | 0 | 0 | 0 |
7:
- shown: Figure data-main
- shown: The answer on simulated prices. Of 80 stocks, cleaning moves the least-quartic beta by more than 0.25 for 5, and
    the least-squares beta for none. Cleaning repaired 6 prices, left 1 in doubt and dropped 113 as stale or impossible.
- shown: |-
    | Stock | Date | Rule | Log move | Repaired | LQ beta with the jump | LQ beta without |
    | :--- | :--- | :--- | ---: | :--- | ---: | ---: |
    | S01 | 2015-10-02 | bad tick | 4.61 | yes | −7.18 | 1.09 |
    | S02 | 2014-03-17 | bad tick | −0.73 | yes | 2.92 | 0.59 |
    | S10 | 2011-02-04 | lone jump | −0.79 | no | −1.27 | 0.50 |
    | S03 | 2013-10-15 | bad tick | 0.59 | yes | 2.47 | 0.72 |
    | S05 | 2006-10-12 | split | −1.59 | yes | 2.45 | 0.72 |
    | S09 | 2007-03-16 | lone jump | −0.77 | no | −0.42 | 1.05 |
    | S04 | 2009-02-02 | possible split | −0.69 | no | 0.77 | 1.34 |
9:
- shown: |-
    | Measure | Days in doubt | Estimate | Lower 95% | Upper 95% |
    | :--- | :--- | ---: | ---: | ---: |
    | Hedging error, all days | Left out | +10.9% | +2.2% | +27.5% |
    | Hedging error, all days | Left in | +11.4% | +2.8% | +27.9% |
    | Hedging error, worst days | Left out | +36.0% | +11.9% | +88.0% |
    | Hedging error, worst days | Left in | +38.9% | +13.9% | +92.4% |
    | Warning of a crisis | Left out | −6.7% | −14.3% | +0.9% |
    | Warning of a crisis | Left in | −6.7% | −14.3% | +0.9% |
10:
- shown: |-
    | Stock | Date | Rule | Log move | Repaired |
    | :--- | :--- | :--- | ---: | :--- |
    | F071 | 2009-02-28 | lone jump | −1.00 | no |
    | F135 | 2009-01-31 | lone jump | −0.89 | no |
    | F113 | 2008-03-31 | lone jump | −0.84 | no |
    | F113 | 2009-02-28 | lone jump | −0.77 | no |
