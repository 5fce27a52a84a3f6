kind: machine
format: 1
inputs: [u]
tapes: [scale, x, "y", next_scale, spare1, spare2]
start: start_0
states:
  start_0:
    - {write: {scale: 1}, move: {scale: R}, stay: true, goto: start_0_carry0}
  start_0_carry0:
    - {read: {scale: _}, move: {scale: L}, stay: true, goto: start_0_back0}
    - {write: {scale: 0}, move: {scale: R}, stay: true, goto: start_0_carry0}
  start_0_back0:
    - {read: {scale: _}, move: {scale: R}, stay: true, goto: step}
    - {move: {scale: L}, stay: true, goto: start_0_back0}
  step:
    - {stay: true, goto: atom0_test0}
  atom0_test0:
    - {read: {"y": 1}, stay: true, goto: atom0}
    - {stay: true, goto: scale_1}
  atom0:
    - {stay: true, goto: scale_1}
  scale_1:
    - {read: {scale: _, next_scale: _}, move: {scale: L, next_scale: L}, stay: true, goto: scale_1_back0}
    - {read: {scale: 1}, write: {next_scale: 0}, move: {scale: R, next_scale: R}, stay: true, goto: scale_1_carry1}
    - {write: {next_scale: 0}, move: {scale: R, next_scale: R}, stay: true, goto: scale_1}
  scale_1_carry1:
    - {read: {scale: 1}, write: {next_scale: 1}, move: {scale: R, next_scale: R}, stay: true, goto: scale_1_carry1}
    - {write: {next_scale: 1}, move: {scale: R, next_scale: R}, stay: true, goto: scale_1}
  scale_1_back0:
    - {read: {next_scale: _}, move: {scale: R, next_scale: R}, stay: true, goto: x_2}
    - {move: {scale: L, next_scale: L}, stay: true, goto: scale_1_back0}
  x_2:
    - {read: {scale: _, x: _, spare1: _}, move: {scale: L, x: L, spare1: L}, stay: true, goto: x_2_back0}
    - {when: u, read: {scale: 1, x: 1}, write: {spare1: 0}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2_carry1}
    - {read: {x: 1}, write: {spare1: 1}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2}
    - {when: u, read: {scale: 1}, write: {spare1: 1}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2}
    - {write: {spare1: 0}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2}
  x_2_carry1:
    - {when: u, read: {scale: 1, x: 1}, write: {spare1: 1}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2_carry1}
    - {read: {x: 1}, write: {spare1: 0}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2_carry1}
    - {when: u, read: {scale: 1}, write: {spare1: 0}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2_carry1}
    - {write: {spare1: 1}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_2}
  x_2_back0:
    - {read: {spare1: _}, move: {scale: R, x: R, spare1: R}, stay: true, goto: x_3}
    - {move: {scale: L, x: L, spare1: L}, stay: true, goto: x_2_back0}
  x_3:
    - {read: {next_scale: _, spare1: _}, move: {next_scale: L, spare1: L}, stay: true, goto: x_3_back0}
    - {read: {next_scale: 1, spare1: 1}, write: {spare1: 0}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3}
    - {read: {spare1: 1}, write: {spare1: 1}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3_borrow1}
    - {read: {next_scale: 1}, write: {spare1: 1}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3}
    - {write: {spare1: 0}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3}
  x_3_borrow1:
    - {read: {next_scale: _, spare1: _}, move: {next_scale: L, spare1: L}, stay: true, goto: x_3_clear}
    - {read: {next_scale: 1, spare1: 1}, write: {spare1: 1}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3_borrow1}
    - {read: {spare1: 1}, write: {spare1: 0}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3_borrow1}
    - {read: {next_scale: 1}, write: {spare1: 0}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3}
    - {write: {spare1: 1}, move: {next_scale: R, spare1: R}, stay: true, goto: x_3_borrow1}
  x_3_back0:
    - {read: {spare1: _}, move: {next_scale: R, spare1: R}, stay: true, goto: y_4}
    - {move: {next_scale: L, spare1: L}, stay: true, goto: x_3_back0}
  x_3_clear:
    - {read: {spare1: _}, move: {next_scale: R, spare1: R}, stay: true, goto: y_4}
    - {write: {spare1: 0}, move: {next_scale: L, spare1: L}, stay: true, goto: x_3_clear}
  y_4:
    - {read: {scale: _, x: _, spare2: _}, move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_back0}
    - {read: {scale: 1, x: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
    - {read: {x: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow2}
    - {read: {scale: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_carry1}
    - {write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4}
  y_4_borrow1:
    - {read: {scale: _, x: _, spare2: _}, move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_clear}
    - {read: {scale: 1, x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
    - {read: {x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow2}
    - {read: {scale: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4}
    - {write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
  y_4_borrow2:
    - {read: {scale: _, x: _, spare2: _}, move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_clear}
    - {read: {scale: 1, x: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow2}
    - {read: {x: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow3}
    - {read: {scale: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4}
    - {write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
  y_4_carry1:
    - {read: {scale: 1, x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4}
    - {read: {x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
    - {read: {scale: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_carry1}
    - {write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4}
  y_4_borrow3:
    - {read: {scale: _, x: _, spare2: _}, move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_clear}
    - {read: {scale: 1, x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow2}
    - {read: {x: 1}, write: {spare2: 0}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow3}
    - {read: {scale: 1}, write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow1}
    - {write: {spare2: 1}, move: {scale: R, x: R, spare2: R}, stay: true, goto: y_4_borrow2}
  y_4_back0:
    - {read: {spare2: _}, move: {scale: R, x: R, spare2: R}, stay: true, goto: x_5}
    - {move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_back0}
  y_4_clear:
    - {read: {spare2: _}, move: {scale: R, x: R, spare2: R}, stay: true, goto: x_5}
    - {write: {spare2: 0}, move: {scale: L, x: L, spare2: L}, stay: true, goto: y_4_clear}
  x_5:
    - {read: {x: _, next_scale: _, spare1: _}, move: {x: L, next_scale: L, spare1: L}, stay: true, goto: x_5_back0}
    - {read: {next_scale: 1, spare1: 1}, write: {x: 0}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5}
    - {read: {spare1: 1}, write: {x: 1}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5_borrow1}
    - {read: {next_scale: 1}, write: {x: 1}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5}
    - {write: {x: 0}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5}
  x_5_borrow1:
    - {read: {x: _, next_scale: _, spare1: _}, move: {x: L, next_scale: L, spare1: L}, stay: true, goto: x_5_clear}
    - {read: {next_scale: 1, spare1: 1}, write: {x: 1}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5_borrow1}
    - {read: {spare1: 1}, write: {x: 0}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5_borrow1}
    - {read: {next_scale: 1}, write: {x: 0}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5}
    - {write: {x: 1}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: x_5_borrow1}
  x_5_back0:
    - {read: {x: _}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: y_6}
    - {move: {x: L, next_scale: L, spare1: L}, stay: true, goto: x_5_back0}
  x_5_clear:
    - {read: {x: _}, move: {x: R, next_scale: R, spare1: R}, stay: true, goto: y_6}
    - {write: {x: 0}, move: {x: L, next_scale: L, spare1: L}, stay: true, goto: x_5_clear}
  y_6:
    - {read: {spare2: 1}, write: {"y": 0}, move: {"y": R, spare2: R}, stay: true, goto: y_6_carry0}
    - {write: {"y": 1}, move: {"y": R, spare2: R}, stay: true, goto: y_6_carry0}
  y_6_carry0:
    - {read: {"y": _, spare2: _}, move: {"y": L, spare2: L}, stay: true, goto: y_6_back0}
    - {read: {spare2: 1}, write: {"y": 1}, move: {"y": R, spare2: R}, stay: true, goto: y_6_borrow1}
    - {write: {"y": 0}, move: {"y": R, spare2: R}, stay: true, goto: y_6_carry0}
  y_6_borrow1:
    - {read: {"y": _, spare2: _}, move: {"y": L, spare2: L}, stay: true, goto: y_6_clear}
    - {read: {spare2: 1}, write: {"y": 0}, move: {"y": R, spare2: R}, stay: true, goto: y_6_borrow1}
    - {write: {"y": 1}, move: {"y": R, spare2: R}, stay: true, goto: y_6_borrow1}
  y_6_back0:
    - {read: {"y": _}, move: {"y": R, spare2: R}, stay: true, goto: scale_7}
    - {move: {"y": L, spare2: L}, stay: true, goto: y_6_back0}
  y_6_clear:
    - {read: {"y": _}, move: {"y": R, spare2: R}, stay: true, goto: scale_7}
    - {write: {"y": 0}, move: {"y": L, spare2: L}, stay: true, goto: y_6_clear}
  scale_7:
    - {read: {scale: _, next_scale: _}, move: {scale: L, next_scale: L}, stay: true, goto: scale_7_back0}
    - {read: {next_scale: 1}, write: {scale: 1}, move: {scale: R, next_scale: R}, stay: true, goto: scale_7}
    - {write: {scale: 0}, move: {scale: R, next_scale: R}, stay: true, goto: scale_7}
  scale_7_back0:
    - {read: {scale: _}, move: {scale: R, next_scale: R}, stay: true, goto: read}
    - {move: {scale: L, next_scale: L}, stay: true, goto: scale_7_back0}
  read:
    - {goto: step}
accept: Inf(atom0)
certificate:
  source:
    kind: network
    format: 1
    inputs: [u]
    sigmoid:
      x: 1/2*x + 1/2*u
    outputs:
      "y": 3/2*x
    meaningful: Inf(y)
  layout:
    scale: scale
    cells: {x: x, "y": "y"}
    boundary: step
    read: read
    marks: [atom0]
    start:
      - {state: start_0, to: scale, constant: 1}
    step:
      - {state: scale_1, to: next_scale, terms: [[2, scale]]}
      - {state: x_2, to: spare1, terms: [[1, scale, input, u], [1, x]]}
      - {state: x_3, to: spare1, terms: [[1, next_scale], [-1, spare1]]}
      - {state: y_4, to: spare2, terms: [[2, scale], [-3, x]]}
      - {state: x_5, to: x, terms: [[1, next_scale], [-1, spare1]]}
      - {state: y_6, to: "y", terms: [[-1, spare2]], constant: 1}
      - {state: scale_7, to: scale, terms: [[1, next_scale]]}
