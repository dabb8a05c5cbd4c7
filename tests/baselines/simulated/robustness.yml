0:
- shown: 'Study: simulated prices. A simulated market with known betas and premia: 80 stocks daily in 2006–2015 and 240 firms
    monthly. What this page computes shows how the methods behave, and is no verdict on the papers. Passages marked as European
    report a recorded run on real prices.'
2:
- shown: Figure robustness-recorded
4:
- shown: Figure robustness-main
6:
- shown: Figure robustness-b
- shown: The answer on simulated prices. LQ's Sharpe ratio is significantly above LS's in 0 of 12 variants of paper A. Among
    10 variants of paper B, the CV premium is significantly negative in 0, the Skew premium in 0, and the advice's alpha is
    significantly positive in 0. Each test is at 5%, with no allowance for the number of variants.
