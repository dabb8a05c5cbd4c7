1:
- stdout: "               F001     F002      F003\ndate                                  \n2017-12-31  75.6972  75.4314  628.8803\n\
    2018-01-31  79.3621  70.3706  583.4075\n2018-02-28  88.0097  75.2248  538.8508\n"
2:
- stdout: |2
            date      rule          old  new
    0 2007-12-03  bad tick  1181.353759  NaN
3:
- stdout: |2
                     S01       S02       S03
    2015-12-29 -0.002932  0.010726 -0.000058
    2015-12-30  0.007005  0.007756  0.007390
    2015-12-31 -0.005997 -0.027155  0.005610
4:
- stdout: |
    A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms monthly.
    <DailyPanel: 80 stocks, 782 days, 2010-01-01 to 2012-12-31. Cleaning repaired 0 prices, left 0 in doubt and dropped 31 as stale or impossible.>
5:
- stdout: |
    Monthly prices of 240 firms, 2008-01 to 2018-02, with the firms' value-weighted average as the market; the risk-free rate is assumed to be zero.
6:
- stdout: |
    2008-09-30 to 2009-02-28
    2013-08-31 to 2018-02-28
7:
- stdout: |
    S01    1.033295
    S02    0.733023
    S03    0.730104
    Name: welch-decayed beta, dtype: float64
8:
- stdout: |
    ls beta          S01       S02       S03
    2015-12-29  1.115204  0.692658  0.764370
    2015-12-30  1.103314  0.694924  0.759156
    2015-12-31  1.105544  0.704201  0.755844
9:
- stdout: |
    welch-decayed   beta  lower  upper  pvalue     se  observations
    S01            1.033  0.787  1.238   0.762  0.113          2607
    S02            0.733  0.646  0.821   0.001  0.045          2607
    S03            0.730  0.648  0.818   0.000  0.043          2605
    lq-ls   beta  lower  upper  pvalue     se  observations
    S01   -0.006 -0.036  0.099   0.846  0.036          2607
    S02   -0.060 -0.168  0.009   0.128  0.045          2607
    S03   -0.049 -0.176  0.108   0.461  0.070          2605
10:
- stdout: "               estimate  lower  upper     se      t  pooled  years  wins  \\\nmethod                          \
    \                                           \nls                0.000  0.000  0.000  0.000    NaN   0.000      9     0\
    \   \nlq                0.109  0.022  0.275  0.033  3.504   0.166      9     0   \nwelch-decayed    -0.001 -0.002  0.000\
    \  0.000 -2.364  -0.001      9     7   \n\n               pvalue   holm  \nmethod                        \nls        \
    \        NaN    NaN  \nlq              0.025  0.050  \nwelch-decayed   0.077  0.077  \n               estimate  lower\
    \   upper     se      t  pooled  years  wins  \\\nmethod                                                             \
    \         \nls                0.000  0.000   0.000  0.000    NaN   0.000      9     0   \nlq                6.326  2.983\
    \  16.090  1.608  9.074   9.333      9     0   \nwelch-decayed    -0.099 -0.216   0.014  0.038 -2.458  -0.086      9 \
    \    7   \n\n               pvalue   holm  \nmethod                        \nls                NaN    NaN  \nlq      \
    \        0.001  0.002  \nwelch-decayed   0.070  0.070  \n"
11:
- stdout: |
    lq        date     share      beta  beta_without
    S09 2007-03-16  0.975763 -0.421494      1.054071
    S10 2011-02-04  0.964230 -1.269149      0.498539
    S13 2010-02-17  0.942116  1.650568      1.364697
12:
- stdout: |2
         correlation  lambda_21  kappa_31
    S01     0.778406   0.255983  2.935444
    S02     0.569895   0.148561  2.130613
    S03     0.680899   0.182601  2.500011
13:
- stdout: |
    2015-12-29    0.762164
    2015-12-30    0.746806
    2015-12-31    0.737045
    Freq: B, dtype: float64
14:
- stdout: |2
                      ls  welch-decayed  equal
    mean           0.179          0.178  0.178
    volatility     0.220          0.220  0.219
    semideviation  0.143          0.143  0.143
    sharpe         0.813          0.811  0.811
    correlation    0.981          0.981  0.981
    beta           0.997          0.997  0.993
    turnover       0.025          0.022  0.002
    traded         0.743          0.723  0.657
    net_mean       0.178          0.177  0.177
    net_sharpe     0.810          0.808  0.808
    infeasible     0.000          0.000  0.000
                     gap     se      t  freedom  pvalue  lower  upper
    mean          -0.000  0.000 -1.556     2408   0.120 -0.001  0.000
    volatility     0.000  0.000  0.234        4   0.827 -0.000  0.000
    semideviation  0.000  0.000  0.427        4   0.691 -0.000  0.000
    sharpe        -0.002  0.001 -1.651     2408   0.099 -0.005  0.000
    correlation    0.000  0.000  0.446        4   0.679 -0.000  0.000
    beta           0.000  0.000  0.251        4   0.814 -0.001  0.001
15:
- stdout: |2
         annual_difference  pvalue
    S01          -0.001617  0.9928
    S02          -0.225472  0.4354
    S03          -0.581953  0.0174
16:
- stdout: |
    VaR at 99%, ls beta, Cornish-Fisher       S01       S02       S03
    2015-12-29                           0.027100  0.027894  0.021887
    2015-12-30                           0.026964  0.027895  0.021896
    2015-12-31                           0.026933  0.027894  0.021909
17:
- stdout: |
    Shortfall at 97.5%, ls beta       S01       S02       S03
    2015-12-29                   0.029988  0.027075  0.022675
    2015-12-30                   0.029874  0.027081  0.022674
    2015-12-31                   0.029842  0.026989  0.022686
18:
- stdout: |
    99%, ls beta, after 2015-12-31  value_at_risk  expected_shortfall
    S01                                  0.029705            0.034032
    S02                                  0.027124            0.031075
    S03                                  0.022524            0.025806
19:
- stdout: |2
             rate  kupiec_pvalue
    S01  0.013710       0.083304
    S02  0.016203       0.005009
    S03  0.018295       0.000248
20:
- stdout: "                           estimate     se      t  lower  upper  pvalue  \\\ncharacteristic group             \
    \                                         \nSkew           1             -0.002  0.004 -0.476 -0.009  0.006   0.635  \
    \ \n               2             -0.002  0.004 -0.413 -0.009  0.006   0.681   \n               3              0.001  0.004\
    \  0.139 -0.007  0.008   0.890   \n               high - low     0.002  0.001  1.870 -0.000  0.005   0.064   \n\n    \
    \                       alpha  alpha_t   beta    firms  \ncharacteristic group                                       \n\
    Skew           1          -0.001   -0.944  1.051   70.055  \n               2          -0.000   -0.753  0.962   93.273\
    \  \n               3           0.002    1.869  1.057   70.045  \n               high - low  0.002    1.889  0.006  140.100\
    \  \n1   -0.000132\n2    0.001220\n3    0.000914\n4    0.000988\n5    0.003765\ndtype: float64\n"
21:
- stdout: |
    109 dates  estimate      se       t   lower   upper  pvalue
    intercept    0.0025  0.0045  0.5669 -0.0064  0.0114  0.5719
    Size        -0.0002  0.0003 -0.5650 -0.0008  0.0004  0.5732
    Momentum     0.0043  0.0026  1.6547 -0.0009  0.0095  0.1009
22:
- stdout: "0.694\n110 dates  estimate  se_fama_macbeth  se_shanken  t_fama_macbeth  t_shanken  \\\nintercept     0.004   \
    \         0.008       0.008           0.560      0.540   \nMarket       -0.005            0.008       0.009          -0.593\
    \     -0.576   \nCV            0.000            0.001       0.001           0.317      0.314   \nKurt         -0.000 \
    \           0.001       0.001          -0.279     -0.275   \nSkew          0.003            0.001       0.001        \
    \   2.015      2.001   \n\n110 dates  pvalue  \nintercept   0.589  \nMarket      0.565  \nCV          0.754  \nKurt  \
    \      0.783  \nSkew        0.045  \n110 dates  estimate     lower     upper\n1-1-1      0.000329 -0.003133  0.003601\n\
    1-1-2     -0.002015 -0.003966 -0.000137\n1-1-3      0.002910 -0.003555  0.008304\n"
23:
- stdout: "110 dates    adj_r2  grs_pvalue  estimate  pvalue\nmodel                                            \nCAPM    \
    \   0.807713      0.4706  0.000000     NaN\nModel 5    0.829652      0.6786  0.027468  0.1276\n"
24:
- stdout: |
    A13    does not hold
    A14     inconclusive
    A18     inconclusive
    A26    does not hold
    B11     inconclusive
    B12     inconclusive
    B16            holds
    B21     inconclusive
    Name: verdict, dtype: str
25:
- stdout: |
    [1.09, 0.76, 0.77]
    [1.13, 0.72, 0.76]
    [1.12, 0.71, 0.79]
    [1.03, 0.75, 0.73]
    [1.1, 0.72, 0.77]
26:
- stdout: |
    0.500 0.816
    3.912
    2.000
    3.000 0.100
    [ 0.753 -0.824 -3.786  6.02  -0.717]
