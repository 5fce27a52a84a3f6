# On (1000000000) it fires the pattern of Cabessa and Villa's Figure 3, with the intervals 5, 2, 0.
# The paper gives the pattern and no network. This one passes each 1 down a line of seven delays.
kind: network
inputs: [u]
sigmoid:
  d1: u
  d2: d1
  d3: d2
  d4: d3
  d5: d4
  d6: d5
  d7: d6
outputs:
  y0: u
  y1: d5 + d7
  y2: d7
meaningful: Inf(y1 & y2)
