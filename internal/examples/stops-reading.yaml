# Halts on 0..., runs forever without reading on 11..., and reads on after 10...
kind: machine
inputs: [u]
tapes: [t]
start: first
states:
  first:
    - {when: u, goto: second}
  second:
    - {when: u, goto: away}
    - {goto: reading}
  away:
    - {write: {t: a}, move: {t: R}, stay: true, goto: away}
  reading:
    - {goto: reading}
accept: Fin(reading)
