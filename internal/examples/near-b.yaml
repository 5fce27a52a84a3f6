# One of two integrators whose thresholds are 1/400 apart; see near-a.
kind: network
inputs: [u]
sigmoid:
  x: x/2 + u/2
outputs:
  y: x + 0.147
meaningful: Inf(y)
