# An open language: there is a 1.
kind: automaton
inputs: [u]
start: wait
states:
  wait: [{when: "!u", goto: wait}, {when: u, goto: seen}]
  seen: [{goto: seen}]
accept: Inf(seen)
