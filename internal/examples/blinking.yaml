# An evolving weight that lets the input through at odd times only
kind: network
inputs: [u]
evolving:
  w: {cycle: [0, 1]}
outputs:
  y: w*u
meaningful: Inf(y)
