kind: machine
format: 1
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
