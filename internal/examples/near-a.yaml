# One of two integrators whose thresholds are 1/400 apart; see near-b.
# The shortest stream that tells them apart has 10 letters.
kind: network
inputs: [u]
sigmoid:
  x: x/2 + u/2
outputs:
  y: x + 0.1495
meaningful: Inf(y)
