family: markets
criterion: >
  Where every tick is independent of the last, Golems forecast no better than by
  guessing, which scores -1.585 bits, and false beliefs cost them under 0.1 bit more.
setup:
  tape: synthetic:noise
checks:
  - not clearly logScore > -1.585
  - mean logScore > -1.685
