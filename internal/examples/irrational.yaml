# A leaky cell with the real weight sqrt(2)/2
kind: network
inputs: [u]
reals:
  r: sqrt(2)/2
sigmoid:
  x: r*x + u/4
outputs:
  y: 2*r*x
meaningful: Inf(y)
