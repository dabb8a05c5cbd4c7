6:
- shown: |-
    | Persistence | Usual t-test | Newey-West | Cosine test |
    | :--- | ---: | ---: | ---: |
    | 0.0 | 5.0% | 5.7% | 5.3% |
    | 0.2 | 10.0% | 5.9% | 4.2% |
    | 0.8 | 51.1% | 22.9% | 5.5% |
7:
- stdout: |
    Predicted 0.281, found 0.282
8:
- stdout: |
    Unrelated: a pooled margin of 0.5
    Alike: a pooled margin of 1.0
