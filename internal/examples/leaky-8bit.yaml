# The leaky integrator with its cell rounded to 8 bits.
kind: network
inputs: [u]
sigmoid:
  x: x/2 + u/2
outputs:
  y: 3/2*x
meaningful: Inf(y)
precision: 8
