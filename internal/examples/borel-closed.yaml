# A closed language: there is no 11.
kind: automaton
inputs: [u]
start: free
states:
  free: [{when: "!u", goto: free}, {when: u, goto: wary}]
  wary: [{when: "!u", goto: free}]
accept: Inf(free)
