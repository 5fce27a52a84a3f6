# The leaky integrator at half scale, with a Muller table for its condition.
kind: network
inputs: [u]
sigmoid:
  h: 0.5*h + 0.25*u
outputs:
  y: 3*h
meaningful: [["1"], ["0", "1"]]
