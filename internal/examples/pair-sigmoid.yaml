# Infinitely many 11, recognised with a sigmoid cell that takes infinitely many values.
kind: network
inputs: [u]
sigmoid:
  x: x/4 + u/2
outputs:
  y: 5/3*x
meaningful: Inf(y)
