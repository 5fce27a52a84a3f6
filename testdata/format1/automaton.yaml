# Finitely many 1s, by a nondeterministic Büchi automaton that guesses when the last is past.
kind: automaton
inputs: [u]
start: wait
states:
  wait: [{goto: wait}, {when: "!u", goto: quiet}]
  quiet: [{when: "!u", goto: quiet}]
accept: Inf(quiet)
