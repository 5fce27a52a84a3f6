# On (100) it fires the periodic pattern of Cabessa and Villa's Figure 2.
# The paper gives the pattern and no network. This one passes each 1 down a line of two delays.
kind: network
inputs: [u]
sigmoid:
  d1: u
  d2: d1
outputs:
  y0: d1
  y1: d2
  y2: u + d2
meaningful: [["001", "100", "011"]]
