# A clopen language: the stream begins with 10.
kind: automaton
inputs: [u]
start: first
states:
  first: [{when: u, goto: second}]
  second: [{when: "!u", goto: done}]
  done: [{goto: done}]
accept: Inf(done)
