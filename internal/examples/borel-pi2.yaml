# A Π₂⁰ language that is not Σ₂⁰: infinitely many 1s, by a deterministic Büchi automaton.
kind: automaton
inputs: [u]
start: zero
states:
  zero: [{when: "!u", goto: zero}, {when: u, goto: one}]
  one: [{when: "!u", goto: zero}, {when: u, goto: one}]
accept: Inf(one)
