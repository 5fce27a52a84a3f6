# A Σ₂⁰ language that is not Π₂⁰: finitely many 11.
kind: automaton
inputs: [u]
start: zero
states:
  zero: [{when: "!u", goto: zero}, {when: u, goto: one}]
  one: [{when: "!u", goto: zero}, {when: u, goto: pair}]
  pair: [{when: "!u", goto: zero}, {when: u, goto: pair}]
accept: Fin(pair)
