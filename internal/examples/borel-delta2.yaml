# A Δ₂⁰ language that is neither open nor closed: there is exactly one 1.
kind: automaton
inputs: [u]
start: none
states:
  none: [{when: "!u", goto: none}, {when: u, goto: once}]
  once: [{when: "!u", goto: once}]
accept: Inf(once)
