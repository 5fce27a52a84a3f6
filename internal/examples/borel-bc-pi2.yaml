# A language that is neither Π₂⁰ nor Σ₂⁰: infinitely many 1s, but finitely many 11.
kind: automaton
inputs: [u]
start: zero
states:
  zero: [{when: "!u", goto: zero}, {when: u, goto: one}]
  one: [{when: "!u", goto: zero}, {when: u, goto: pair}]
  pair: [{when: "!u", goto: zero}, {when: u, goto: pair}]
accept: Inf(one) & Fin(pair)
