1:
- shown: Figure intro-powers
2:
- shown: Figure intro-steps
