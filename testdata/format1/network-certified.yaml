kind: network
format: 1
inputs: [u]
sigmoid:
  clock_on: 1
  clock_tick1: -clock_on + 1
  clock_tick2: clock_tick1
  clock_tick3: clock_tick2
  clock_tick4: clock_tick3
  clock_tick5: clock_tick4
  clock_phase0: clock_tick3 + clock_phase3
  clock_phase1: clock_phase0
  clock_phase2: clock_phase1
  clock_phase3: clock_phase2
  control_votes_proceed: 1/4*clock_tick5 + 1/4*control_fits_a_1 + 1/16*control_fits_a_2 + 1/4*control_fits_b_1
  control_do_proceed: 32*control_votes_proceed
  control_votes_goto_a: 1/4*clock_tick5 + 1/16*control_fits_a_2 + 1/4*control_fits_b_1
  control_do_goto_a: -32*control_votes_proceed + 64*control_votes_goto_a
  control_in_a: -clock_phase3 + 2*control_do_goto_a + control_in_a
  control_votes_goto_b: 1/4*control_fits_a_1
  control_do_goto_b: -8*control_votes_proceed + 16*control_votes_goto_b
  control_in_b: -clock_phase3 + 2*control_do_goto_b + control_in_b
  control_halted: clock_phase3 - control_do_proceed + control_halted
  control_votes_advance: 1/4*clock_tick5 + 1/4*control_fits_a_1 + 1/16*control_fits_a_2 + 1/4*control_fits_b_1
  control_do_advance: -32*control_votes_proceed + 64*control_votes_advance
  queue_end_phase1: queue_end_kept + queue_end_advanced
  queue_end_phase2: 1/256*queue_end_phase1
  queue_end_phase3: queue_end_phase2
  queue_end_kept: clock_tick3 - control_do_advance + queue_end_phase3
  queue_end_advanced: control_do_advance + 4*queue_end_phase3 - 1
  queue_u_age1: u
  queue_u_age2: queue_u_age1
  queue_u_age3: queue_u_age2
  queue_u_age4: queue_u_age3
  queue_u_waiting_phase1: queue_u_waiting_kept + queue_u_waiting_advanced
  queue_u_waiting_phase2: queue_u_waiting_phase1 + 1/2*queue_u_joins1 + 1/8*queue_u_joins2 + 1/32*queue_u_joins3 + 1/128*queue_u_joins4
  queue_u_waiting_phase3: queue_u_waiting_phase2
  queue_u_current_phase1: queue_u_current_kept + queue_u_current_advanced
  queue_u_current_phase2: queue_u_current_phase1
  queue_u_current_phase3: queue_u_current_phase2
  queue_u_joins1: queue_end_kept + queue_end_advanced + queue_u_age4 - 1
  queue_u_joins2: queue_end_kept + queue_end_advanced + queue_u_age3 - 1
  queue_u_joins3: queue_end_kept + queue_end_advanced + queue_u_age2 - 1
  queue_u_joins4: queue_end_kept + queue_end_advanced + queue_u_age1 - 1
  queue_u_next: 4*queue_u_waiting_phase2 - 1
  queue_u_waiting_kept: -control_do_advance + queue_u_waiting_phase3
  queue_u_waiting_advanced: control_do_advance + 4*queue_u_waiting_phase3 - 2*queue_u_next - 1
  queue_u_current_kept: -control_do_advance + queue_u_current_phase3
  queue_u_current_advanced: control_do_advance + queue_u_next - 1
  control_votes_t_left: 0
  control_do_t_left: 0
  control_votes_t_right: 1/4*control_fits_a_1
  control_do_t_right: -8*control_votes_proceed + 16*control_votes_t_right
  control_votes_t_writes: 1/4*clock_tick5 + 1/4*control_fits_a_1
  control_do_t_writes: -8*control_votes_proceed + 16*control_votes_t_writes
  stacks_t_left_phase1: stacks_t_left_kept + stacks_t_left_popped + stacks_t_left_pushed_old + stacks_t_left_pushed_new
  stacks_t_left_phase2: stacks_t_left_phase1
  stacks_t_left_phase3: stacks_t_left_phase2
  stacks_t_left_atleast_x: 4*stacks_t_left_phase2 - 1
  stacks_t_right_phase1: stacks_t_right_kept + stacks_t_right_popped + stacks_t_right_pushed_old + stacks_t_right_pushed_new
  stacks_t_right_phase2: stacks_t_right_phase1
  stacks_t_right_phase3: stacks_t_right_phase2
  stacks_t_right_atleast_x: 4*stacks_t_right_phase2 - 1
  stacks_t_scans___phase1: stacks_t_scans___still + stacks_t_scans___from_left + stacks_t_scans___from_right
  stacks_t_scans___phase2: stacks_t_scans___phase1
  stacks_t_scans___phase3: stacks_t_scans___phase2
  control_votes_t_write__: 1/4*clock_tick5
  control_do_t_write__: -8*control_votes_proceed + 16*control_votes_t_write__
  stacks_t_scans___still: -2*control_do_t_left - 2*control_do_t_right - control_do_t_writes + stacks_t_scans___phase3 + 2*control_do_t_write__
  stacks_t_scans___from_left: control_do_t_left - stacks_t_left_atleast_x
  stacks_t_scans___from_right: control_do_t_right - stacks_t_right_atleast_x
  stacks_t_scans_x_phase1: stacks_t_scans_x_still + stacks_t_scans_x_from_left + stacks_t_scans_x_from_right
  stacks_t_scans_x_phase2: stacks_t_scans_x_phase1
  stacks_t_scans_x_phase3: stacks_t_scans_x_phase2
  control_votes_t_write_x: 1/4*control_fits_a_1
  control_do_t_write_x: -8*control_votes_proceed + 16*control_votes_t_write_x
  stacks_t_scans_x_still: -2*control_do_t_left - 2*control_do_t_right - control_do_t_writes + stacks_t_scans_x_phase3 + 2*control_do_t_write_x
  stacks_t_scans_x_from_left: control_do_t_left + stacks_t_left_atleast_x - 1
  stacks_t_scans_x_from_right: control_do_t_right + stacks_t_right_atleast_x - 1
  stacks_t_left_kept: -control_do_t_left - control_do_t_right + stacks_t_left_phase3
  stacks_t_left_popped: control_do_t_left + 4*stacks_t_left_phase3 - 2*stacks_t_left_atleast_x - 1
  stacks_t_left_pushed_old: control_do_t_right - control_do_t_writes + 1/4*stacks_t_left_phase3 + 1/2*stacks_t_scans_x_phase3 - 1
  stacks_t_left_pushed_new: control_do_t_right + control_do_t_writes + 1/4*stacks_t_left_phase3 + 1/2*control_do_t_write_x - 2
  stacks_t_right_kept: -control_do_t_left - control_do_t_right + stacks_t_right_phase3
  stacks_t_right_popped: control_do_t_right + 4*stacks_t_right_phase3 - 2*stacks_t_right_atleast_x - 1
  stacks_t_right_pushed_old: control_do_t_left - control_do_t_writes + 1/4*stacks_t_right_phase3 + 1/2*stacks_t_scans_x_phase3 - 1
  stacks_t_right_pushed_new: control_do_t_left + control_do_t_writes + 1/4*stacks_t_right_phase3 + 1/2*control_do_t_write_x - 2
  control_fits_a_1: clock_phase0 + control_in_a + queue_u_current_kept + queue_u_current_advanced - 2
  control_fits_a_2: clock_phase0 + control_in_a - 1
  control_fits_b_1: clock_phase0 + control_in_b - 1
outputs:
  b: control_in_b
  halted: control_halted
meaningful: Inf(b) & Fin(halted)
certificate:
  source:
    kind: machine
    format: 1
    inputs: [u]
    tapes: [t]
    start: a
    states:
      a:
        - {when: u, write: {t: x}, move: {t: R}, goto: b}
        - {goto: a}
      b:
        - {goto: a}
    accept: Inf(b)
  layout:
    start: 8
    ones: [clock_on, clock_phase0]
    halted: control_halted
    proceeds: control_do_proceed
    states:
      a: {cell: control_in_a, enter: control_do_goto_a, fits: [control_fits_a_1, control_fits_a_2]}
      b: {cell: control_in_b, enter: control_do_goto_b, fits: [control_fits_b_1]}
    tapes:
      t:
        base: 4
        left: [stacks_t_left_kept, stacks_t_left_popped, stacks_t_left_pushed_old, stacks_t_left_pushed_new]
        right: [stacks_t_right_kept, stacks_t_right_popped, stacks_t_right_pushed_old, stacks_t_right_pushed_new]
        moves_left: control_do_t_left
        moves_right: control_do_t_right
        writes: control_do_t_writes
        symbols:
          - {name: _, write: control_do_t_write__, scanned: [stacks_t_scans___still, stacks_t_scans___from_left, stacks_t_scans___from_right]}
          - {name: x, write: control_do_t_write_x, scanned: [stacks_t_scans_x_still, stacks_t_scans_x_from_left, stacks_t_scans_x_from_right]}
    queue:
      advance: control_do_advance
      end: [queue_end_kept, queue_end_advanced]
      arriving: [queue_u_age1, queue_u_age2, queue_u_age3, queue_u_age4]
      tracks:
        - {bit: u, current: [queue_u_current_kept, queue_u_current_advanced], waiting: [queue_u_waiting_kept, queue_u_waiting_advanced], window: [queue_u_age4, queue_u_age3, queue_u_age2, queue_u_age1]}
