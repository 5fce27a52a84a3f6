# Infinitely many 11, recognised with one Boolean cell.
kind: network
inputs: [u]
threshold:
  last: u
outputs:
  both: last + u - 1
meaningful: Inf(both)
