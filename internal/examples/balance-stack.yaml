# The balance language again, from a machine that stacks the surplus letters.
kind: machine
inputs: [u]
tapes: [s]
start: top
states:
  top:
    - {read: {s: _}, stay: true, goto: empty}
    - {when: u, read: {s: "0"}, write: {s: _}, move: {s: L}, goto: top}
    - {when: "!u", read: {s: "1"}, write: {s: _}, move: {s: L}, goto: top}
    - {move: {s: R}, stay: true, goto: push}
  empty:
    - {move: {s: R}, stay: true, goto: push}
  push:
    - {when: u, write: {s: "1"}, goto: top}
    - {write: {s: "0"}, goto: top}
accept: Inf(empty)
