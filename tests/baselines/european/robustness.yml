0:
- shown: 'Study: European prices. EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 index,
    and European firms of all sizes, dead ones included, monthly, against the European market with dividends, in euros.'
4:
- shown: Figure robustness-main
6:
- shown: Figure robustness-b
