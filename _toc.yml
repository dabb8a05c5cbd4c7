format: jb-book
root: book/intro
parts:
  - caption: Least-quartic beta
    chapters:
      - file: book/comoments
      - file: book/estimator
      - file: book/inference
      - file: book/stoxx-betas
      - file: book/portfolios
      - file: book/sharpe-var
  - caption: Statistical factors
    chapters:
      - file: book/sorts
      - file: book/time-series
      - file: book/cross-section
      - file: book/bootstrap
      - file: book/small-firms
  - caption: Verdict
    chapters:
      - file: book/which-beta
      - file: book/other-markets
      - file: book/robustness
      - file: book/scorecard
      - file: book/errata
  - caption: Reference
    chapters:
      - file: book/methods
      - file: book/data
      - file: book/own-data
      - file: book/api
      - file: book/glossary
      - file: book/performance
      - file: book/bibliography
