0:
- stdout: |
    These prices are made up:

    Closing prices

    Date;SXXP;S001;S002;...
    29.12.2023;205,447;63,032;167,670;...
    28.12.2023;203,613;61,215;163,816;...
    27.12.2023;201,754;61,315;156,587;...
1:
- stdout: |
    <DailyPanel: 300 stocks, 2605 days, 2014-01-02 to 2023-12-29. Cleaning repaired 0 prices, left 1 in doubt and dropped 0 as stale or impossible.>
2:
- stdout: |2
            date asset            rule  applied
    0 2019-06-03  S003  possible split    False
3:
- stdout: |
    welch-decayed  beta  lower  upper  pvalue    se  observations
    S001           1.06   0.93   1.20    0.32  0.07          2605
    S002           1.43   1.32   1.57    0.00  0.07          2215
    S003           0.57   0.40   0.72    0.00  0.08          2604
4:
- stdout: |2
                                  GRS   N  T − N − K  p-value
    exact F                     2.327  12         92    0.012
    sign flips in blocks of 10  2.327  12         92    0.012
    bootstrap in blocks of 2    2.327  12         92    0.022
5:
- stdout: |
    Daily prices of 300 stocks, 2014-01-01 to 2023-12-29, with SXXP as the market. Month-end prices are taken from the daily ones; the risk-free rate is assumed to be zero.
