kind: network
format: 1
inputs: [u]
outputs:
  "y": r*u + w
meaningful: Inf(y)
reals:
  r: 1/2*sqrt(2)
evolving:
  w: {prefix: [0], cycle: [1/2, 0]}
