# Infinitely many runs of 0s set a new record for length.
# The language is not empty, yet it holds no lasso, so a bounded search cannot tell it from the empty one.
kind: machine
inputs: [u]
tapes: [t]
start: mark
states:
  mark:
    - {write: {t: o}, stay: true, goto: count}
  count:
    - {when: u, stay: true, goto: back}
    - {move: {t: R}, goto: measure}
  measure:
    - {read: {t: _}, stay: true, goto: longer}
    - {stay: true, goto: count}
  longer:
    - {when: u, write: {t: x}, stay: true, goto: record}
    - {write: {t: x}, move: {t: R}, goto: longer}
  record:
    - {stay: true, goto: back}
  back:
    - {read: {t: o}, goto: count}
    - {move: {t: L}, stay: true, goto: back}
accept: Inf(record)
