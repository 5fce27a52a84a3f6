# Fires only after it has read 10^12 ones, which no simulation would see.
kind: network
inputs: [u]
sigmoid:
  x: x + 1e-12*u
outputs:
  y: x
meaningful: Inf(y)
