# A leaky integrator whose output fires when its cell reaches 2/3.
# On (01) the cell comes ever closer to 2/3 and never gets there.
kind: network
inputs: [u]
sigmoid:
  x: x/2 + u/2
outputs:
  y: 3/2*x
meaningful: Inf(y)
