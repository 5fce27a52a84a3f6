# Infinitely many prefixes have as many 0s as 1s, which no finite automaton can check.
# The head stands as far from the mark as the two counts are apart.
kind: machine
inputs: [u]
tapes: [t]
start: mark
states:
  mark:
    - {write: {t: o}, stay: true, goto: look}
  look:
    - {read: {t: o}, stay: true, goto: level}
    - {when: u, move: {t: R}, goto: look}
    - {move: {t: L}, goto: look}
  level:
    - {when: u, move: {t: R}, goto: look}
    - {move: {t: L}, goto: look}
accept: Inf(level)
