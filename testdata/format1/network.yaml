kind: network
format: 1
inputs: [u]
sigmoid:
  x: 1/2*x + 1/2*u
outputs:
  "y": 3/2*x
precision: 8
meaningful: Inf(y)
