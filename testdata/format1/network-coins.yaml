# A stochastic network: a leaky cell whose input is lost whenever a coin comes up
kind: network
inputs: [u]
coins:
  lost: 1/3
sigmoid:
  x: x/2 + heard/2
threshold:
  heard: u - lost
outputs:
  y: 4*x/3
