# Finitely many 1s, by a deterministic Muller automaton that remembers the last letter.
kind: automaton
inputs: [u]
start: zero
states:
  zero: [{when: "!u", goto: zero}, {when: u, goto: one}]
  one: [{when: "!u", goto: zero}, {when: u, goto: one}]
accept: [[zero]]
