kind: network
format: 1
inputs: [u]
sigmoid:
  reader1_on: 1
  reader1_load: code1 - reader1_on
  reader1_low: 4*reader1_load + 4*reader1_low - 4*reader1_bit + 4*reader1_high - 1
  reader1_bit: 4*reader1_load + 4*reader1_low - 4*reader1_bit + 4*reader1_high - 2
  reader1_high: 4*reader1_load + 4*reader1_low - 4*reader1_bit + 4*reader1_high - 3
  set1_clock_on: 1
  set1_clock_tick1: -set1_clock_on + 1
  set1_clock_tick2: set1_clock_tick1
  set1_clock_tick3: set1_clock_tick2
  set1_clock_tick4: set1_clock_tick3
  set1_clock_tick5: set1_clock_tick4
  set1_clock_phase0: set1_clock_tick3 + set1_clock_phase3
  set1_clock_phase1: set1_clock_phase0
  set1_clock_phase2: set1_clock_phase1
  set1_clock_phase3: set1_clock_phase2
  set1_control_votes_proceed: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_start_1 + 1/4*set1_control_fits_pulse_1 + 1/4*set1_control_fits_spent_1 + 1/4*set1_control_fits_fill_1 + 1/16*set1_control_fits_fill_2 + 1/4*set1_control_fits_sweep_1 + 1/16*set1_control_fits_sweep_2 + 1/64*set1_control_fits_sweep_3 + 1/4*set1_control_fits_retrace_1 + 1/16*set1_control_fits_retrace_2 + 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2 + 1/64*set1_control_fits_pour_3 + 1/4*set1_control_fits_lag1_1 + 1/16*set1_control_fits_lag1_2 + 1/4*set1_control_fits_lag2_1 + 1/16*set1_control_fits_lag2_2 + 1/4*set1_control_fits_zeros0_1 + 1/16*set1_control_fits_zeros0_2 + 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4 + 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2 + 1/64*set1_control_fits_zeros1_3 + 1/256*set1_control_fits_zeros1_4 + 1/1024*set1_control_fits_zeros1_5 + 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/4*set1_control_fits_zeros2_1 + 1/16*set1_control_fits_zeros2_2 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6 + 1/4*set1_control_fits_zeros3_1 + 1/16*set1_control_fits_zeros3_2 + 1/64*set1_control_fits_zeros3_3 + 1/256*set1_control_fits_zeros3_4 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/262144*set1_control_fits_zeros3_9 + 1/1048576*set1_control_fits_zeros3_10 + 1/4*set1_control_fits_zeros4_1 + 1/16*set1_control_fits_zeros4_2 + 1/64*set1_control_fits_zeros4_3 + 1/256*set1_control_fits_zeros4_4 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8 + 1/262144*set1_control_fits_zeros4_9 + 1/1048576*set1_control_fits_zeros4_10 + 1/4*set1_control_fits_zeros5_1 + 1/16*set1_control_fits_zeros5_2 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4 + 1/4*set1_control_fits_zeros6_1 + 1/16*set1_control_fits_zeros6_2 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4 + 1/4*set1_control_fits_zeros7_1 + 1/16*set1_control_fits_zeros7_2 + 1/64*set1_control_fits_zeros7_3 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_proceed: 2097152*set1_control_votes_proceed
  set1_control_votes_goto_start: 1/4*set1_clock_tick5
  set1_control_do_goto_start: -8*set1_control_votes_proceed + 16*set1_control_votes_goto_start
  set1_control_in_start: -set1_clock_phase3 + 2*set1_control_do_goto_start + set1_control_in_start
  set1_control_votes_goto_pulse: 1/4*set1_control_fits_fill_1 + 1/4*set1_control_fits_sweep_1 + 1/16*set1_control_fits_sweep_2 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6
  set1_control_do_goto_pulse: -8192*set1_control_votes_proceed + 16384*set1_control_votes_goto_pulse
  set1_control_in_pulse: -set1_clock_phase3 + 2*set1_control_do_goto_pulse + set1_control_in_pulse
  set1_control_votes_goto_spent: 1/4*set1_control_fits_spent_1 + 1/4*set1_control_fits_zeros7_1 + 1/16*set1_control_fits_zeros7_2
  set1_control_do_goto_spent: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_spent
  set1_control_in_spent: -set1_clock_phase3 + 2*set1_control_do_goto_spent + set1_control_in_spent
  set1_control_votes_goto_fill: 1/16*set1_control_fits_fill_2 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8
  set1_control_do_goto_fill: -131072*set1_control_votes_proceed + 262144*set1_control_votes_goto_fill
  set1_control_in_fill: -set1_clock_phase3 + 2*set1_control_do_goto_fill + set1_control_in_fill
  set1_control_votes_goto_sweep: 1/4*set1_control_fits_pulse_1
  set1_control_do_goto_sweep: -8*set1_control_votes_proceed + 16*set1_control_votes_goto_sweep
  set1_control_in_sweep: -set1_clock_phase3 + 2*set1_control_do_goto_sweep + set1_control_in_sweep
  set1_control_votes_goto_retrace: 1/64*set1_control_fits_sweep_3 + 1/16*set1_control_fits_retrace_2
  set1_control_do_goto_retrace: -128*set1_control_votes_proceed + 256*set1_control_votes_goto_retrace
  set1_control_in_retrace: -set1_clock_phase3 + 2*set1_control_do_goto_retrace + set1_control_in_retrace
  set1_control_votes_goto_pour: 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2 + 1/64*set1_control_fits_zeros1_3
  set1_control_do_goto_pour: -128*set1_control_votes_proceed + 256*set1_control_votes_goto_pour
  set1_control_in_pour: -set1_clock_phase3 + 2*set1_control_do_goto_pour + set1_control_in_pour
  set1_control_votes_goto_lag1: 1/4*set1_control_fits_start_1
  set1_control_do_goto_lag1: -8*set1_control_votes_proceed + 16*set1_control_votes_goto_lag1
  set1_control_in_lag1: -set1_clock_phase3 + 2*set1_control_do_goto_lag1 + set1_control_in_lag1
  set1_control_votes_goto_lag2: 1/4*set1_control_fits_lag1_1 + 1/16*set1_control_fits_lag1_2
  set1_control_do_goto_lag2: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_lag2
  set1_control_in_lag2: -set1_clock_phase3 + 2*set1_control_do_goto_lag2 + set1_control_in_lag2
  set1_control_votes_goto_zeros0: 1/4*set1_control_fits_retrace_1 + 1/4*set1_control_fits_lag2_1 + 1/16*set1_control_fits_lag2_2 + 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4 + 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6 + 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6 + 1/64*set1_control_fits_zeros3_3 + 1/256*set1_control_fits_zeros3_4 + 1/262144*set1_control_fits_zeros3_9 + 1/1048576*set1_control_fits_zeros3_10 + 1/64*set1_control_fits_zeros4_3 + 1/256*set1_control_fits_zeros4_4 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8 + 1/262144*set1_control_fits_zeros4_9 + 1/1048576*set1_control_fits_zeros4_10 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4 + 1/64*set1_control_fits_zeros7_3 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_goto_zeros0: -2097152*set1_control_votes_proceed + 4194304*set1_control_votes_goto_zeros0
  set1_control_in_zeros0: -set1_clock_phase3 + 2*set1_control_do_goto_zeros0 + set1_control_in_zeros0
  set1_control_votes_goto_zeros1: 1/64*set1_control_fits_pour_3 + 1/4*set1_control_fits_zeros0_1 + 1/16*set1_control_fits_zeros0_2 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2
  set1_control_do_goto_zeros1: -128*set1_control_votes_proceed + 256*set1_control_votes_goto_zeros1
  set1_control_in_zeros1: -set1_clock_phase3 + 2*set1_control_do_goto_zeros1 + set1_control_in_zeros1
  set1_control_votes_goto_zeros2: 1/256*set1_control_fits_zeros1_4 + 1/1024*set1_control_fits_zeros1_5
  set1_control_do_goto_zeros2: -2048*set1_control_votes_proceed + 4096*set1_control_votes_goto_zeros2
  set1_control_in_zeros2: -set1_clock_phase3 + 2*set1_control_do_goto_zeros2 + set1_control_in_zeros2
  set1_control_votes_goto_zeros3: 1/4*set1_control_fits_zeros2_1 + 1/16*set1_control_fits_zeros2_2
  set1_control_do_goto_zeros3: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_zeros3
  set1_control_in_zeros3: -set1_clock_phase3 + 2*set1_control_do_goto_zeros3 + set1_control_in_zeros3
  set1_control_votes_goto_zeros4: 1/4*set1_control_fits_zeros3_1 + 1/16*set1_control_fits_zeros3_2
  set1_control_do_goto_zeros4: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_zeros4
  set1_control_in_zeros4: -set1_clock_phase3 + 2*set1_control_do_goto_zeros4 + set1_control_in_zeros4
  set1_control_votes_goto_zeros5: 1/4*set1_control_fits_zeros4_1 + 1/16*set1_control_fits_zeros4_2
  set1_control_do_goto_zeros5: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_zeros5
  set1_control_in_zeros5: -set1_clock_phase3 + 2*set1_control_do_goto_zeros5 + set1_control_in_zeros5
  set1_control_votes_goto_zeros6: 1/4*set1_control_fits_zeros5_1 + 1/16*set1_control_fits_zeros5_2
  set1_control_do_goto_zeros6: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_zeros6
  set1_control_in_zeros6: -set1_clock_phase3 + 2*set1_control_do_goto_zeros6 + set1_control_in_zeros6
  set1_control_votes_goto_zeros7: 1/4*set1_control_fits_zeros6_1 + 1/16*set1_control_fits_zeros6_2
  set1_control_do_goto_zeros7: -32*set1_control_votes_proceed + 64*set1_control_votes_goto_zeros7
  set1_control_in_zeros7: -set1_clock_phase3 + 2*set1_control_do_goto_zeros7 + set1_control_in_zeros7
  set1_control_halted: set1_clock_phase3 - set1_control_do_proceed + set1_control_halted
  set1_control_votes_advance: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_lag1_1 + 1/16*set1_control_fits_lag1_2 + 1/4*set1_control_fits_lag2_1 + 1/16*set1_control_fits_lag2_2 + 1/4*set1_control_fits_zeros0_1 + 1/16*set1_control_fits_zeros0_2 + 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4 + 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6 + 1/256*set1_control_fits_zeros1_4 + 1/1024*set1_control_fits_zeros1_5 + 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/4*set1_control_fits_zeros2_1 + 1/16*set1_control_fits_zeros2_2 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6 + 1/4*set1_control_fits_zeros3_1 + 1/16*set1_control_fits_zeros3_2 + 1/64*set1_control_fits_zeros3_3 + 1/256*set1_control_fits_zeros3_4 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/262144*set1_control_fits_zeros3_9 + 1/1048576*set1_control_fits_zeros3_10 + 1/4*set1_control_fits_zeros4_1 + 1/16*set1_control_fits_zeros4_2 + 1/64*set1_control_fits_zeros4_3 + 1/256*set1_control_fits_zeros4_4 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8 + 1/262144*set1_control_fits_zeros4_9 + 1/1048576*set1_control_fits_zeros4_10 + 1/4*set1_control_fits_zeros5_1 + 1/16*set1_control_fits_zeros5_2 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4 + 1/4*set1_control_fits_zeros6_1 + 1/16*set1_control_fits_zeros6_2 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4 + 1/4*set1_control_fits_zeros7_1 + 1/16*set1_control_fits_zeros7_2 + 1/64*set1_control_fits_zeros7_3 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_advance: -2097152*set1_control_votes_proceed + 4194304*set1_control_votes_advance
  set1_queue_end_phase1: set1_queue_end_kept + set1_queue_end_advanced
  set1_queue_end_phase2: 1/256*set1_queue_end_phase1
  set1_queue_end_phase3: set1_queue_end_phase2
  set1_queue_end_kept: set1_clock_tick3 - set1_control_do_advance + set1_queue_end_phase3
  set1_queue_end_advanced: set1_control_do_advance + 4*set1_queue_end_phase3 - 1
  set1_queue_in1_age1: u
  set1_queue_in1_age2: set1_queue_in1_age1
  set1_queue_in1_age3: set1_queue_in1_age2
  set1_queue_in1_age4: set1_queue_in1_age3
  set1_queue_code_age1: reader1_bit
  set1_queue_code_age2: set1_queue_code_age1
  set1_queue_code_age3: set1_queue_code_age2
  set1_queue_code_age4: set1_queue_code_age3
  set1_queue_in1_waiting_phase1: set1_queue_in1_waiting_kept + set1_queue_in1_waiting_advanced
  set1_queue_in1_waiting_phase2: set1_queue_in1_waiting_phase1 + 1/2*set1_queue_in1_joins1 + 1/8*set1_queue_in1_joins2 + 1/32*set1_queue_in1_joins3 + 1/128*set1_queue_in1_joins4
  set1_queue_in1_waiting_phase3: set1_queue_in1_waiting_phase2
  set1_queue_in1_current_phase1: set1_queue_in1_current_kept + set1_queue_in1_current_advanced
  set1_queue_in1_current_phase2: set1_queue_in1_current_phase1
  set1_queue_in1_current_phase3: set1_queue_in1_current_phase2
  set1_queue_in1_joins1: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_in1_age4 - 1
  set1_queue_in1_joins2: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_in1_age3 - 1
  set1_queue_in1_joins3: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_in1_age2 - 1
  set1_queue_in1_joins4: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_in1_age1 - 1
  set1_queue_in1_next: 4*set1_queue_in1_waiting_phase2 - 1
  set1_queue_in1_waiting_kept: -set1_control_do_advance + set1_queue_in1_waiting_phase3
  set1_queue_in1_waiting_advanced: set1_control_do_advance + 4*set1_queue_in1_waiting_phase3 - 2*set1_queue_in1_next - 1
  set1_queue_in1_current_kept: -set1_control_do_advance + set1_queue_in1_current_phase3
  set1_queue_in1_current_advanced: set1_control_do_advance + set1_queue_in1_next - 1
  set1_queue_code_waiting_phase1: set1_queue_code_waiting_kept + set1_queue_code_waiting_advanced
  set1_queue_code_waiting_phase2: set1_queue_code_waiting_phase1 + 1/2*set1_queue_code_joins1 + 1/8*set1_queue_code_joins2 + 1/32*set1_queue_code_joins3 + 1/128*set1_queue_code_joins4
  set1_queue_code_waiting_phase3: set1_queue_code_waiting_phase2
  set1_queue_code_current_phase1: set1_queue_code_current_kept + set1_queue_code_current_advanced
  set1_queue_code_current_phase2: set1_queue_code_current_phase1
  set1_queue_code_current_phase3: set1_queue_code_current_phase2
  set1_queue_code_joins1: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_code_age4 - 1
  set1_queue_code_joins2: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_code_age3 - 1
  set1_queue_code_joins3: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_code_age2 - 1
  set1_queue_code_joins4: set1_queue_end_kept + set1_queue_end_advanced + set1_queue_code_age1 - 1
  set1_queue_code_next: 4*set1_queue_code_waiting_phase2 - 1
  set1_queue_code_waiting_kept: -set1_control_do_advance + set1_queue_code_waiting_phase3
  set1_queue_code_waiting_advanced: set1_control_do_advance + 4*set1_queue_code_waiting_phase3 - 2*set1_queue_code_next - 1
  set1_queue_code_current_kept: -set1_control_do_advance + set1_queue_code_current_phase3
  set1_queue_code_current_advanced: set1_control_do_advance + set1_queue_code_next - 1
  set1_control_votes_inbox_left: 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2 + 1/64*set1_control_fits_zeros1_3
  set1_control_do_inbox_left: -128*set1_control_votes_proceed + 256*set1_control_votes_inbox_left
  set1_control_votes_inbox_right: 1/4*set1_control_fits_lag1_1 + 1/16*set1_control_fits_lag1_2 + 1/4*set1_control_fits_lag2_1 + 1/16*set1_control_fits_lag2_2 + 1/4*set1_control_fits_zeros0_1 + 1/16*set1_control_fits_zeros0_2 + 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4 + 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6 + 1/256*set1_control_fits_zeros1_4 + 1/1024*set1_control_fits_zeros1_5 + 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/4*set1_control_fits_zeros2_1 + 1/16*set1_control_fits_zeros2_2 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6 + 1/4*set1_control_fits_zeros3_1 + 1/16*set1_control_fits_zeros3_2 + 1/64*set1_control_fits_zeros3_3 + 1/256*set1_control_fits_zeros3_4 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/262144*set1_control_fits_zeros3_9 + 1/1048576*set1_control_fits_zeros3_10 + 1/4*set1_control_fits_zeros4_1 + 1/16*set1_control_fits_zeros4_2 + 1/64*set1_control_fits_zeros4_3 + 1/256*set1_control_fits_zeros4_4 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8 + 1/262144*set1_control_fits_zeros4_9 + 1/1048576*set1_control_fits_zeros4_10 + 1/4*set1_control_fits_zeros5_1 + 1/16*set1_control_fits_zeros5_2 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4 + 1/4*set1_control_fits_zeros6_1 + 1/16*set1_control_fits_zeros6_2 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4 + 1/4*set1_control_fits_zeros7_1 + 1/16*set1_control_fits_zeros7_2 + 1/64*set1_control_fits_zeros7_3 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_inbox_right: -2097152*set1_control_votes_proceed + 4194304*set1_control_votes_inbox_right
  set1_control_votes_inbox_writes: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2 + 1/4*set1_control_fits_lag1_1 + 1/16*set1_control_fits_lag1_2 + 1/4*set1_control_fits_lag2_1 + 1/16*set1_control_fits_lag2_2 + 1/4*set1_control_fits_zeros0_1 + 1/16*set1_control_fits_zeros0_2 + 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4 + 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6 + 1/256*set1_control_fits_zeros1_4 + 1/1024*set1_control_fits_zeros1_5 + 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/4*set1_control_fits_zeros2_1 + 1/16*set1_control_fits_zeros2_2 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6 + 1/4*set1_control_fits_zeros3_1 + 1/16*set1_control_fits_zeros3_2 + 1/64*set1_control_fits_zeros3_3 + 1/256*set1_control_fits_zeros3_4 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/262144*set1_control_fits_zeros3_9 + 1/1048576*set1_control_fits_zeros3_10 + 1/4*set1_control_fits_zeros4_1 + 1/16*set1_control_fits_zeros4_2 + 1/64*set1_control_fits_zeros4_3 + 1/256*set1_control_fits_zeros4_4 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8 + 1/262144*set1_control_fits_zeros4_9 + 1/1048576*set1_control_fits_zeros4_10 + 1/4*set1_control_fits_zeros5_1 + 1/16*set1_control_fits_zeros5_2 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4 + 1/4*set1_control_fits_zeros6_1 + 1/16*set1_control_fits_zeros6_2 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4 + 1/4*set1_control_fits_zeros7_1 + 1/16*set1_control_fits_zeros7_2 + 1/64*set1_control_fits_zeros7_3 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_inbox_writes: -2097152*set1_control_votes_proceed + 4194304*set1_control_votes_inbox_writes
  set1_stacks_inbox_left_phase1: set1_stacks_inbox_left_kept + set1_stacks_inbox_left_popped + set1_stacks_inbox_left_pushed_old + set1_stacks_inbox_left_pushed_new
  set1_stacks_inbox_left_phase2: set1_stacks_inbox_left_phase1
  set1_stacks_inbox_left_phase3: set1_stacks_inbox_left_phase2
  set1_stacks_inbox_left_atleast_0: 8*set1_stacks_inbox_left_phase2 - 1
  set1_stacks_inbox_left_atleast_1: 8*set1_stacks_inbox_left_phase2 - 3
  set1_stacks_inbox_right_phase1: set1_stacks_inbox_right_kept + set1_stacks_inbox_right_popped + set1_stacks_inbox_right_pushed_old + set1_stacks_inbox_right_pushed_new
  set1_stacks_inbox_right_phase2: set1_stacks_inbox_right_phase1
  set1_stacks_inbox_right_phase3: set1_stacks_inbox_right_phase2
  set1_stacks_inbox_right_atleast_0: 8*set1_stacks_inbox_right_phase2 - 1
  set1_stacks_inbox_right_atleast_1: 8*set1_stacks_inbox_right_phase2 - 3
  set1_stacks_inbox_scans___phase1: set1_stacks_inbox_scans___still + set1_stacks_inbox_scans___from_left + set1_stacks_inbox_scans___from_right
  set1_stacks_inbox_scans___phase2: set1_stacks_inbox_scans___phase1
  set1_stacks_inbox_scans___phase3: set1_stacks_inbox_scans___phase2
  set1_control_votes_inbox_write__: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2
  set1_control_do_inbox_write__: -32*set1_control_votes_proceed + 64*set1_control_votes_inbox_write__
  set1_stacks_inbox_scans___still: -2*set1_control_do_inbox_left - 2*set1_control_do_inbox_right - set1_control_do_inbox_writes + set1_stacks_inbox_scans___phase3 + 2*set1_control_do_inbox_write__
  set1_stacks_inbox_scans___from_left: set1_control_do_inbox_left - set1_stacks_inbox_left_atleast_0
  set1_stacks_inbox_scans___from_right: set1_control_do_inbox_right - set1_stacks_inbox_right_atleast_0
  set1_stacks_inbox_scans_0_phase1: set1_stacks_inbox_scans_0_still + set1_stacks_inbox_scans_0_from_left + set1_stacks_inbox_scans_0_from_right
  set1_stacks_inbox_scans_0_phase2: set1_stacks_inbox_scans_0_phase1
  set1_stacks_inbox_scans_0_phase3: set1_stacks_inbox_scans_0_phase2
  set1_control_votes_inbox_write_0: 1/16*set1_control_fits_lag1_2 + 1/16*set1_control_fits_lag2_2 + 1/16*set1_control_fits_zeros0_2 + 1/256*set1_control_fits_zeros0_4 + 1/4096*set1_control_fits_zeros0_6 + 1/1024*set1_control_fits_zeros1_5 + 1/16384*set1_control_fits_zeros1_7 + 1/262144*set1_control_fits_zeros1_9 + 1/16*set1_control_fits_zeros2_2 + 1/256*set1_control_fits_zeros2_4 + 1/4096*set1_control_fits_zeros2_6 + 1/16*set1_control_fits_zeros3_2 + 1/256*set1_control_fits_zeros3_4 + 1/4096*set1_control_fits_zeros3_6 + 1/65536*set1_control_fits_zeros3_8 + 1/1048576*set1_control_fits_zeros3_10 + 1/16*set1_control_fits_zeros4_2 + 1/256*set1_control_fits_zeros4_4 + 1/4096*set1_control_fits_zeros4_6 + 1/65536*set1_control_fits_zeros4_8 + 1/1048576*set1_control_fits_zeros4_10 + 1/16*set1_control_fits_zeros5_2 + 1/256*set1_control_fits_zeros5_4 + 1/16*set1_control_fits_zeros6_2 + 1/256*set1_control_fits_zeros6_4 + 1/16*set1_control_fits_zeros7_2 + 1/256*set1_control_fits_zeros7_4
  set1_control_do_inbox_write_0: -2097152*set1_control_votes_proceed + 4194304*set1_control_votes_inbox_write_0
  set1_stacks_inbox_scans_0_still: -2*set1_control_do_inbox_left - 2*set1_control_do_inbox_right - set1_control_do_inbox_writes + set1_stacks_inbox_scans_0_phase3 + 2*set1_control_do_inbox_write_0
  set1_stacks_inbox_scans_0_from_left: set1_control_do_inbox_left + set1_stacks_inbox_left_atleast_0 - set1_stacks_inbox_left_atleast_1 - 1
  set1_stacks_inbox_scans_0_from_right: set1_control_do_inbox_right + set1_stacks_inbox_right_atleast_0 - set1_stacks_inbox_right_atleast_1 - 1
  set1_stacks_inbox_scans_1_phase1: set1_stacks_inbox_scans_1_still + set1_stacks_inbox_scans_1_from_left + set1_stacks_inbox_scans_1_from_right
  set1_stacks_inbox_scans_1_phase2: set1_stacks_inbox_scans_1_phase1
  set1_stacks_inbox_scans_1_phase3: set1_stacks_inbox_scans_1_phase2
  set1_control_votes_inbox_write_1: 1/4*set1_control_fits_lag1_1 + 1/4*set1_control_fits_lag2_1 + 1/4*set1_control_fits_zeros0_1 + 1/64*set1_control_fits_zeros0_3 + 1/1024*set1_control_fits_zeros0_5 + 1/256*set1_control_fits_zeros1_4 + 1/4096*set1_control_fits_zeros1_6 + 1/65536*set1_control_fits_zeros1_8 + 1/4*set1_control_fits_zeros2_1 + 1/64*set1_control_fits_zeros2_3 + 1/1024*set1_control_fits_zeros2_5 + 1/4*set1_control_fits_zeros3_1 + 1/64*set1_control_fits_zeros3_3 + 1/1024*set1_control_fits_zeros3_5 + 1/16384*set1_control_fits_zeros3_7 + 1/262144*set1_control_fits_zeros3_9 + 1/4*set1_control_fits_zeros4_1 + 1/64*set1_control_fits_zeros4_3 + 1/1024*set1_control_fits_zeros4_5 + 1/16384*set1_control_fits_zeros4_7 + 1/262144*set1_control_fits_zeros4_9 + 1/4*set1_control_fits_zeros5_1 + 1/64*set1_control_fits_zeros5_3 + 1/4*set1_control_fits_zeros6_1 + 1/64*set1_control_fits_zeros6_3 + 1/4*set1_control_fits_zeros7_1 + 1/64*set1_control_fits_zeros7_3
  set1_control_do_inbox_write_1: -524288*set1_control_votes_proceed + 1048576*set1_control_votes_inbox_write_1
  set1_stacks_inbox_scans_1_still: -2*set1_control_do_inbox_left - 2*set1_control_do_inbox_right - set1_control_do_inbox_writes + set1_stacks_inbox_scans_1_phase3 + 2*set1_control_do_inbox_write_1
  set1_stacks_inbox_scans_1_from_left: set1_control_do_inbox_left + set1_stacks_inbox_left_atleast_1 - 1
  set1_stacks_inbox_scans_1_from_right: set1_control_do_inbox_right + set1_stacks_inbox_right_atleast_1 - 1
  set1_stacks_inbox_left_kept: -set1_control_do_inbox_left - set1_control_do_inbox_right + set1_stacks_inbox_left_phase3
  set1_stacks_inbox_left_popped: set1_control_do_inbox_left + 8*set1_stacks_inbox_left_phase3 - 2*set1_stacks_inbox_left_atleast_0 - 2*set1_stacks_inbox_left_atleast_1 - 1
  set1_stacks_inbox_left_pushed_old: set1_control_do_inbox_right - set1_control_do_inbox_writes + 1/8*set1_stacks_inbox_left_phase3 + 1/4*set1_stacks_inbox_scans_0_phase3 + 1/2*set1_stacks_inbox_scans_1_phase3 - 1
  set1_stacks_inbox_left_pushed_new: set1_control_do_inbox_right + set1_control_do_inbox_writes + 1/8*set1_stacks_inbox_left_phase3 + 1/4*set1_control_do_inbox_write_0 + 1/2*set1_control_do_inbox_write_1 - 2
  set1_stacks_inbox_right_kept: -set1_control_do_inbox_left - set1_control_do_inbox_right + set1_stacks_inbox_right_phase3
  set1_stacks_inbox_right_popped: set1_control_do_inbox_right + 8*set1_stacks_inbox_right_phase3 - 2*set1_stacks_inbox_right_atleast_0 - 2*set1_stacks_inbox_right_atleast_1 - 1
  set1_stacks_inbox_right_pushed_old: set1_control_do_inbox_left - set1_control_do_inbox_writes + 1/8*set1_stacks_inbox_right_phase3 + 1/4*set1_stacks_inbox_scans_0_phase3 + 1/2*set1_stacks_inbox_scans_1_phase3 - 1
  set1_stacks_inbox_right_pushed_new: set1_control_do_inbox_left + set1_control_do_inbox_writes + 1/8*set1_stacks_inbox_right_phase3 + 1/4*set1_control_do_inbox_write_0 + 1/2*set1_control_do_inbox_write_1 - 2
  set1_control_votes_pending_left: 1/64*set1_control_fits_pour_3 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2
  set1_control_do_pending_left: -128*set1_control_votes_proceed + 256*set1_control_votes_pending_left
  set1_control_votes_pending_right: 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2
  set1_control_do_pending_right: -32*set1_control_votes_proceed + 64*set1_control_votes_pending_right
  set1_control_votes_pending_writes: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_pour_1 + 1/16*set1_control_fits_pour_2 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2
  set1_control_do_pending_writes: -32*set1_control_votes_proceed + 64*set1_control_votes_pending_writes
  set1_stacks_pending_left_phase1: set1_stacks_pending_left_kept + set1_stacks_pending_left_popped + set1_stacks_pending_left_pushed_old + set1_stacks_pending_left_pushed_new
  set1_stacks_pending_left_phase2: set1_stacks_pending_left_phase1
  set1_stacks_pending_left_phase3: set1_stacks_pending_left_phase2
  set1_stacks_pending_left_atleast_0: 8*set1_stacks_pending_left_phase2 - 1
  set1_stacks_pending_left_atleast_1: 8*set1_stacks_pending_left_phase2 - 3
  set1_stacks_pending_right_phase1: set1_stacks_pending_right_kept + set1_stacks_pending_right_popped + set1_stacks_pending_right_pushed_old + set1_stacks_pending_right_pushed_new
  set1_stacks_pending_right_phase2: set1_stacks_pending_right_phase1
  set1_stacks_pending_right_phase3: set1_stacks_pending_right_phase2
  set1_stacks_pending_right_atleast_0: 8*set1_stacks_pending_right_phase2 - 1
  set1_stacks_pending_right_atleast_1: 8*set1_stacks_pending_right_phase2 - 3
  set1_stacks_pending_scans___phase1: set1_stacks_pending_scans___still + set1_stacks_pending_scans___from_left + set1_stacks_pending_scans___from_right
  set1_stacks_pending_scans___phase2: set1_stacks_pending_scans___phase1
  set1_stacks_pending_scans___phase3: set1_stacks_pending_scans___phase2
  set1_control_votes_pending_write__: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2
  set1_control_do_pending_write__: -32*set1_control_votes_proceed + 64*set1_control_votes_pending_write__
  set1_stacks_pending_scans___still: -2*set1_control_do_pending_left - 2*set1_control_do_pending_right - set1_control_do_pending_writes + set1_stacks_pending_scans___phase3 + 2*set1_control_do_pending_write__
  set1_stacks_pending_scans___from_left: set1_control_do_pending_left - set1_stacks_pending_left_atleast_0
  set1_stacks_pending_scans___from_right: set1_control_do_pending_right - set1_stacks_pending_right_atleast_0
  set1_stacks_pending_scans_0_phase1: set1_stacks_pending_scans_0_still + set1_stacks_pending_scans_0_from_left + set1_stacks_pending_scans_0_from_right
  set1_stacks_pending_scans_0_phase2: set1_stacks_pending_scans_0_phase1
  set1_stacks_pending_scans_0_phase3: set1_stacks_pending_scans_0_phase2
  set1_control_votes_pending_write_0: 1/4*set1_control_fits_pour_1
  set1_control_do_pending_write_0: -8*set1_control_votes_proceed + 16*set1_control_votes_pending_write_0
  set1_stacks_pending_scans_0_still: -2*set1_control_do_pending_left - 2*set1_control_do_pending_right - set1_control_do_pending_writes + set1_stacks_pending_scans_0_phase3 + 2*set1_control_do_pending_write_0
  set1_stacks_pending_scans_0_from_left: set1_control_do_pending_left + set1_stacks_pending_left_atleast_0 - set1_stacks_pending_left_atleast_1 - 1
  set1_stacks_pending_scans_0_from_right: set1_control_do_pending_right + set1_stacks_pending_right_atleast_0 - set1_stacks_pending_right_atleast_1 - 1
  set1_stacks_pending_scans_1_phase1: set1_stacks_pending_scans_1_still + set1_stacks_pending_scans_1_from_left + set1_stacks_pending_scans_1_from_right
  set1_stacks_pending_scans_1_phase2: set1_stacks_pending_scans_1_phase1
  set1_stacks_pending_scans_1_phase3: set1_stacks_pending_scans_1_phase2
  set1_control_votes_pending_write_1: 1/16*set1_control_fits_pour_2
  set1_control_do_pending_write_1: -32*set1_control_votes_proceed + 64*set1_control_votes_pending_write_1
  set1_stacks_pending_scans_1_still: -2*set1_control_do_pending_left - 2*set1_control_do_pending_right - set1_control_do_pending_writes + set1_stacks_pending_scans_1_phase3 + 2*set1_control_do_pending_write_1
  set1_stacks_pending_scans_1_from_left: set1_control_do_pending_left + set1_stacks_pending_left_atleast_1 - 1
  set1_stacks_pending_scans_1_from_right: set1_control_do_pending_right + set1_stacks_pending_right_atleast_1 - 1
  set1_stacks_pending_left_kept: -set1_control_do_pending_left - set1_control_do_pending_right + set1_stacks_pending_left_phase3
  set1_stacks_pending_left_popped: set1_control_do_pending_left + 8*set1_stacks_pending_left_phase3 - 2*set1_stacks_pending_left_atleast_0 - 2*set1_stacks_pending_left_atleast_1 - 1
  set1_stacks_pending_left_pushed_old: set1_control_do_pending_right - set1_control_do_pending_writes + 1/8*set1_stacks_pending_left_phase3 + 1/4*set1_stacks_pending_scans_0_phase3 + 1/2*set1_stacks_pending_scans_1_phase3 - 1
  set1_stacks_pending_left_pushed_new: set1_control_do_pending_right + set1_control_do_pending_writes + 1/8*set1_stacks_pending_left_phase3 + 1/4*set1_control_do_pending_write_0 + 1/2*set1_control_do_pending_write_1 - 2
  set1_stacks_pending_right_kept: -set1_control_do_pending_left - set1_control_do_pending_right + set1_stacks_pending_right_phase3
  set1_stacks_pending_right_popped: set1_control_do_pending_right + 8*set1_stacks_pending_right_phase3 - 2*set1_stacks_pending_right_atleast_0 - 2*set1_stacks_pending_right_atleast_1 - 1
  set1_stacks_pending_right_pushed_old: set1_control_do_pending_left - set1_control_do_pending_writes + 1/8*set1_stacks_pending_right_phase3 + 1/4*set1_stacks_pending_scans_0_phase3 + 1/2*set1_stacks_pending_scans_1_phase3 - 1
  set1_stacks_pending_right_pushed_new: set1_control_do_pending_left + set1_control_do_pending_writes + 1/8*set1_stacks_pending_right_phase3 + 1/4*set1_control_do_pending_write_0 + 1/2*set1_control_do_pending_write_1 - 2
  set1_control_votes_stream_left: 1/64*set1_control_fits_zeros0_3 + 1/256*set1_control_fits_zeros0_4
  set1_control_do_stream_left: -512*set1_control_votes_proceed + 1024*set1_control_votes_stream_left
  set1_control_votes_stream_right: 1/4096*set1_control_fits_zeros1_6 + 1/16384*set1_control_fits_zeros1_7 + 1/64*set1_control_fits_zeros2_3 + 1/256*set1_control_fits_zeros2_4
  set1_control_do_stream_right: -32768*set1_control_votes_proceed + 65536*set1_control_votes_stream_right
  set1_control_votes_stream_writes: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_zeros1_1 + 1/16*set1_control_fits_zeros1_2
  set1_control_do_stream_writes: -32*set1_control_votes_proceed + 64*set1_control_votes_stream_writes
  set1_stacks_stream_left_phase1: set1_stacks_stream_left_kept + set1_stacks_stream_left_popped + set1_stacks_stream_left_pushed_old + set1_stacks_stream_left_pushed_new
  set1_stacks_stream_left_phase2: set1_stacks_stream_left_phase1
  set1_stacks_stream_left_phase3: set1_stacks_stream_left_phase2
  set1_stacks_stream_left_atleast_0: 8*set1_stacks_stream_left_phase2 - 1
  set1_stacks_stream_left_atleast_1: 8*set1_stacks_stream_left_phase2 - 3
  set1_stacks_stream_right_phase1: set1_stacks_stream_right_kept + set1_stacks_stream_right_popped + set1_stacks_stream_right_pushed_old + set1_stacks_stream_right_pushed_new
  set1_stacks_stream_right_phase2: set1_stacks_stream_right_phase1
  set1_stacks_stream_right_phase3: set1_stacks_stream_right_phase2
  set1_stacks_stream_right_atleast_0: 8*set1_stacks_stream_right_phase2 - 1
  set1_stacks_stream_right_atleast_1: 8*set1_stacks_stream_right_phase2 - 3
  set1_stacks_stream_scans___phase1: set1_stacks_stream_scans___still + set1_stacks_stream_scans___from_left + set1_stacks_stream_scans___from_right
  set1_stacks_stream_scans___phase2: set1_stacks_stream_scans___phase1
  set1_stacks_stream_scans___phase3: set1_stacks_stream_scans___phase2
  set1_control_votes_stream_write__: 1/4*set1_clock_tick5
  set1_control_do_stream_write__: -8*set1_control_votes_proceed + 16*set1_control_votes_stream_write__
  set1_stacks_stream_scans___still: -2*set1_control_do_stream_left - 2*set1_control_do_stream_right - set1_control_do_stream_writes + set1_stacks_stream_scans___phase3 + 2*set1_control_do_stream_write__
  set1_stacks_stream_scans___from_left: set1_control_do_stream_left - set1_stacks_stream_left_atleast_0
  set1_stacks_stream_scans___from_right: set1_control_do_stream_right - set1_stacks_stream_right_atleast_0
  set1_stacks_stream_scans_0_phase1: set1_stacks_stream_scans_0_still + set1_stacks_stream_scans_0_from_left + set1_stacks_stream_scans_0_from_right
  set1_stacks_stream_scans_0_phase2: set1_stacks_stream_scans_0_phase1
  set1_stacks_stream_scans_0_phase3: set1_stacks_stream_scans_0_phase2
  set1_control_votes_stream_write_0: 1/4*set1_control_fits_zeros1_1
  set1_control_do_stream_write_0: -8*set1_control_votes_proceed + 16*set1_control_votes_stream_write_0
  set1_stacks_stream_scans_0_still: -2*set1_control_do_stream_left - 2*set1_control_do_stream_right - set1_control_do_stream_writes + set1_stacks_stream_scans_0_phase3 + 2*set1_control_do_stream_write_0
  set1_stacks_stream_scans_0_from_left: set1_control_do_stream_left + set1_stacks_stream_left_atleast_0 - set1_stacks_stream_left_atleast_1 - 1
  set1_stacks_stream_scans_0_from_right: set1_control_do_stream_right + set1_stacks_stream_right_atleast_0 - set1_stacks_stream_right_atleast_1 - 1
  set1_stacks_stream_scans_1_phase1: set1_stacks_stream_scans_1_still + set1_stacks_stream_scans_1_from_left + set1_stacks_stream_scans_1_from_right
  set1_stacks_stream_scans_1_phase2: set1_stacks_stream_scans_1_phase1
  set1_stacks_stream_scans_1_phase3: set1_stacks_stream_scans_1_phase2
  set1_control_votes_stream_write_1: 1/16*set1_control_fits_zeros1_2
  set1_control_do_stream_write_1: -32*set1_control_votes_proceed + 64*set1_control_votes_stream_write_1
  set1_stacks_stream_scans_1_still: -2*set1_control_do_stream_left - 2*set1_control_do_stream_right - set1_control_do_stream_writes + set1_stacks_stream_scans_1_phase3 + 2*set1_control_do_stream_write_1
  set1_stacks_stream_scans_1_from_left: set1_control_do_stream_left + set1_stacks_stream_left_atleast_1 - 1
  set1_stacks_stream_scans_1_from_right: set1_control_do_stream_right + set1_stacks_stream_right_atleast_1 - 1
  set1_stacks_stream_left_kept: -set1_control_do_stream_left - set1_control_do_stream_right + set1_stacks_stream_left_phase3
  set1_stacks_stream_left_popped: set1_control_do_stream_left + 8*set1_stacks_stream_left_phase3 - 2*set1_stacks_stream_left_atleast_0 - 2*set1_stacks_stream_left_atleast_1 - 1
  set1_stacks_stream_left_pushed_old: set1_control_do_stream_right - set1_control_do_stream_writes + 1/8*set1_stacks_stream_left_phase3 + 1/4*set1_stacks_stream_scans_0_phase3 + 1/2*set1_stacks_stream_scans_1_phase3 - 1
  set1_stacks_stream_left_pushed_new: set1_control_do_stream_right + set1_control_do_stream_writes + 1/8*set1_stacks_stream_left_phase3 + 1/4*set1_control_do_stream_write_0 + 1/2*set1_control_do_stream_write_1 - 2
  set1_stacks_stream_right_kept: -set1_control_do_stream_left - set1_control_do_stream_right + set1_stacks_stream_right_phase3
  set1_stacks_stream_right_popped: set1_control_do_stream_right + 8*set1_stacks_stream_right_phase3 - 2*set1_stacks_stream_right_atleast_0 - 2*set1_stacks_stream_right_atleast_1 - 1
  set1_stacks_stream_right_pushed_old: set1_control_do_stream_left - set1_control_do_stream_writes + 1/8*set1_stacks_stream_right_phase3 + 1/4*set1_stacks_stream_scans_0_phase3 + 1/2*set1_stacks_stream_scans_1_phase3 - 1
  set1_stacks_stream_right_pushed_new: set1_control_do_stream_left + set1_control_do_stream_writes + 1/8*set1_stacks_stream_right_phase3 + 1/4*set1_control_do_stream_write_0 + 1/2*set1_control_do_stream_write_1 - 2
  set1_control_votes_astray_left: 1/1024*set1_control_fits_zeros0_5 + 1/4096*set1_control_fits_zeros0_6
  set1_control_do_astray_left: -8192*set1_control_votes_proceed + 16384*set1_control_votes_astray_left
  set1_control_votes_astray_right: 1/65536*set1_control_fits_zeros1_8 + 1/262144*set1_control_fits_zeros1_9 + 1/1024*set1_control_fits_zeros2_5 + 1/4096*set1_control_fits_zeros2_6
  set1_control_do_astray_right: -524288*set1_control_votes_proceed + 1048576*set1_control_votes_astray_right
  set1_control_votes_astray_writes: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_start_1
  set1_control_do_astray_writes: -8*set1_control_votes_proceed + 16*set1_control_votes_astray_writes
  set1_stacks_astray_left_phase1: set1_stacks_astray_left_kept + set1_stacks_astray_left_popped + set1_stacks_astray_left_pushed_old + set1_stacks_astray_left_pushed_new
  set1_stacks_astray_left_phase2: set1_stacks_astray_left_phase1
  set1_stacks_astray_left_phase3: set1_stacks_astray_left_phase2
  set1_stacks_astray_left_atleast_home: 4*set1_stacks_astray_left_phase2 - 1
  set1_stacks_astray_right_phase1: set1_stacks_astray_right_kept + set1_stacks_astray_right_popped + set1_stacks_astray_right_pushed_old + set1_stacks_astray_right_pushed_new
  set1_stacks_astray_right_phase2: set1_stacks_astray_right_phase1
  set1_stacks_astray_right_phase3: set1_stacks_astray_right_phase2
  set1_stacks_astray_right_atleast_home: 4*set1_stacks_astray_right_phase2 - 1
  set1_stacks_astray_scans___phase1: set1_stacks_astray_scans___still + set1_stacks_astray_scans___from_left + set1_stacks_astray_scans___from_right
  set1_stacks_astray_scans___phase2: set1_stacks_astray_scans___phase1
  set1_stacks_astray_scans___phase3: set1_stacks_astray_scans___phase2
  set1_control_votes_astray_write__: 1/4*set1_clock_tick5
  set1_control_do_astray_write__: -8*set1_control_votes_proceed + 16*set1_control_votes_astray_write__
  set1_stacks_astray_scans___still: -2*set1_control_do_astray_left - 2*set1_control_do_astray_right - set1_control_do_astray_writes + set1_stacks_astray_scans___phase3 + 2*set1_control_do_astray_write__
  set1_stacks_astray_scans___from_left: set1_control_do_astray_left - set1_stacks_astray_left_atleast_home
  set1_stacks_astray_scans___from_right: set1_control_do_astray_right - set1_stacks_astray_right_atleast_home
  set1_stacks_astray_scans_home_phase1: set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right
  set1_stacks_astray_scans_home_phase2: set1_stacks_astray_scans_home_phase1
  set1_stacks_astray_scans_home_phase3: set1_stacks_astray_scans_home_phase2
  set1_control_votes_astray_write_home: 1/4*set1_control_fits_start_1
  set1_control_do_astray_write_home: -8*set1_control_votes_proceed + 16*set1_control_votes_astray_write_home
  set1_stacks_astray_scans_home_still: -2*set1_control_do_astray_left - 2*set1_control_do_astray_right - set1_control_do_astray_writes + set1_stacks_astray_scans_home_phase3 + 2*set1_control_do_astray_write_home
  set1_stacks_astray_scans_home_from_left: set1_control_do_astray_left + set1_stacks_astray_left_atleast_home - 1
  set1_stacks_astray_scans_home_from_right: set1_control_do_astray_right + set1_stacks_astray_right_atleast_home - 1
  set1_stacks_astray_left_kept: -set1_control_do_astray_left - set1_control_do_astray_right + set1_stacks_astray_left_phase3
  set1_stacks_astray_left_popped: set1_control_do_astray_left + 4*set1_stacks_astray_left_phase3 - 2*set1_stacks_astray_left_atleast_home - 1
  set1_stacks_astray_left_pushed_old: set1_control_do_astray_right - set1_control_do_astray_writes + 1/4*set1_stacks_astray_left_phase3 + 1/2*set1_stacks_astray_scans_home_phase3 - 1
  set1_stacks_astray_left_pushed_new: set1_control_do_astray_right + set1_control_do_astray_writes + 1/4*set1_stacks_astray_left_phase3 + 1/2*set1_control_do_astray_write_home - 2
  set1_stacks_astray_right_kept: -set1_control_do_astray_left - set1_control_do_astray_right + set1_stacks_astray_right_phase3
  set1_stacks_astray_right_popped: set1_control_do_astray_right + 4*set1_stacks_astray_right_phase3 - 2*set1_stacks_astray_right_atleast_home - 1
  set1_stacks_astray_right_pushed_old: set1_control_do_astray_left - set1_control_do_astray_writes + 1/4*set1_stacks_astray_right_phase3 + 1/2*set1_stacks_astray_scans_home_phase3 - 1
  set1_stacks_astray_right_pushed_new: set1_control_do_astray_left + set1_control_do_astray_writes + 1/4*set1_stacks_astray_right_phase3 + 1/2*set1_control_do_astray_write_home - 2
  set1_control_votes_rows_left: 1/16*set1_control_fits_fill_2 + 1/64*set1_control_fits_sweep_3 + 1/16*set1_control_fits_retrace_2 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/64*set1_control_fits_zeros6_3 + 1/256*set1_control_fits_zeros6_4
  set1_control_do_rows_left: -131072*set1_control_votes_proceed + 262144*set1_control_votes_rows_left
  set1_control_votes_rows_right: 1/4*set1_control_fits_fill_1 + 1/4*set1_control_fits_sweep_1 + 1/16*set1_control_fits_sweep_2 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/64*set1_control_fits_zeros5_3 + 1/256*set1_control_fits_zeros5_4
  set1_control_do_rows_right: -8192*set1_control_votes_proceed + 16384*set1_control_votes_rows_right
  set1_control_votes_rows_writes: 1/4*set1_clock_tick5 + 1/4*set1_control_fits_start_1 + 1/4*set1_control_fits_fill_1 + 1/16*set1_control_fits_fill_2 + 1/4*set1_control_fits_sweep_1 + 1/64*set1_control_fits_sweep_3 + 1/4*set1_control_fits_retrace_1 + 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8
  set1_control_do_rows_writes: -131072*set1_control_votes_proceed + 262144*set1_control_votes_rows_writes
  set1_stacks_rows_left_phase1: set1_stacks_rows_left_kept + set1_stacks_rows_left_popped + set1_stacks_rows_left_pushed_old + set1_stacks_rows_left_pushed_new
  set1_stacks_rows_left_phase2: set1_stacks_rows_left_phase1
  set1_stacks_rows_left_phase3: set1_stacks_rows_left_phase2
  set1_stacks_rows_left_atleast_passed: 16*set1_stacks_rows_left_phase2 - 1
  set1_stacks_rows_left_atleast_due: 16*set1_stacks_rows_left_phase2 - 3
  set1_stacks_rows_left_atleast_met: 16*set1_stacks_rows_left_phase2 - 5
  set1_stacks_rows_left_atleast_here: 16*set1_stacks_rows_left_phase2 - 7
  set1_stacks_rows_right_phase1: set1_stacks_rows_right_kept + set1_stacks_rows_right_popped + set1_stacks_rows_right_pushed_old + set1_stacks_rows_right_pushed_new
  set1_stacks_rows_right_phase2: set1_stacks_rows_right_phase1
  set1_stacks_rows_right_phase3: set1_stacks_rows_right_phase2
  set1_stacks_rows_right_atleast_passed: 16*set1_stacks_rows_right_phase2 - 1
  set1_stacks_rows_right_atleast_due: 16*set1_stacks_rows_right_phase2 - 3
  set1_stacks_rows_right_atleast_met: 16*set1_stacks_rows_right_phase2 - 5
  set1_stacks_rows_right_atleast_here: 16*set1_stacks_rows_right_phase2 - 7
  set1_stacks_rows_scans___phase1: set1_stacks_rows_scans___still + set1_stacks_rows_scans___from_left + set1_stacks_rows_scans___from_right
  set1_stacks_rows_scans___phase2: set1_stacks_rows_scans___phase1
  set1_stacks_rows_scans___phase3: set1_stacks_rows_scans___phase2
  set1_control_votes_rows_write__: 1/4*set1_clock_tick5
  set1_control_do_rows_write__: -8*set1_control_votes_proceed + 16*set1_control_votes_rows_write__
  set1_stacks_rows_scans___still: -2*set1_control_do_rows_left - 2*set1_control_do_rows_right - set1_control_do_rows_writes + set1_stacks_rows_scans___phase3 + 2*set1_control_do_rows_write__
  set1_stacks_rows_scans___from_left: set1_control_do_rows_left - set1_stacks_rows_left_atleast_passed
  set1_stacks_rows_scans___from_right: set1_control_do_rows_right - set1_stacks_rows_right_atleast_passed
  set1_stacks_rows_scans_passed_phase1: set1_stacks_rows_scans_passed_still + set1_stacks_rows_scans_passed_from_left + set1_stacks_rows_scans_passed_from_right
  set1_stacks_rows_scans_passed_phase2: set1_stacks_rows_scans_passed_phase1
  set1_stacks_rows_scans_passed_phase3: set1_stacks_rows_scans_passed_phase2
  set1_control_votes_rows_write_passed: 1/4*set1_control_fits_fill_1 + 1/4*set1_control_fits_sweep_1 + 1/4*set1_control_fits_retrace_1
  set1_control_do_rows_write_passed: -8*set1_control_votes_proceed + 16*set1_control_votes_rows_write_passed
  set1_stacks_rows_scans_passed_still: -2*set1_control_do_rows_left - 2*set1_control_do_rows_right - set1_control_do_rows_writes + set1_stacks_rows_scans_passed_phase3 + 2*set1_control_do_rows_write_passed
  set1_stacks_rows_scans_passed_from_left: set1_control_do_rows_left + set1_stacks_rows_left_atleast_passed - set1_stacks_rows_left_atleast_due - 1
  set1_stacks_rows_scans_passed_from_right: set1_control_do_rows_right + set1_stacks_rows_right_atleast_passed - set1_stacks_rows_right_atleast_due - 1
  set1_stacks_rows_scans_due_phase1: set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right
  set1_stacks_rows_scans_due_phase2: set1_stacks_rows_scans_due_phase1
  set1_stacks_rows_scans_due_phase3: set1_stacks_rows_scans_due_phase2
  set1_control_votes_rows_write_due: 1/4*set1_control_fits_start_1 + 1/64*set1_control_fits_sweep_3
  set1_control_do_rows_write_due: -128*set1_control_votes_proceed + 256*set1_control_votes_rows_write_due
  set1_stacks_rows_scans_due_still: -2*set1_control_do_rows_left - 2*set1_control_do_rows_right - set1_control_do_rows_writes + set1_stacks_rows_scans_due_phase3 + 2*set1_control_do_rows_write_due
  set1_stacks_rows_scans_due_from_left: set1_control_do_rows_left + set1_stacks_rows_left_atleast_due - set1_stacks_rows_left_atleast_met - 1
  set1_stacks_rows_scans_due_from_right: set1_control_do_rows_right + set1_stacks_rows_right_atleast_due - set1_stacks_rows_right_atleast_met - 1
  set1_stacks_rows_scans_met_phase1: set1_stacks_rows_scans_met_still + set1_stacks_rows_scans_met_from_left + set1_stacks_rows_scans_met_from_right
  set1_stacks_rows_scans_met_phase2: set1_stacks_rows_scans_met_phase1
  set1_stacks_rows_scans_met_phase3: set1_stacks_rows_scans_met_phase2
  set1_control_votes_rows_write_met: 1/16*set1_control_fits_fill_2 + 1/16384*set1_control_fits_zeros4_7 + 1/65536*set1_control_fits_zeros4_8
  set1_control_do_rows_write_met: -131072*set1_control_votes_proceed + 262144*set1_control_votes_rows_write_met
  set1_stacks_rows_scans_met_still: -2*set1_control_do_rows_left - 2*set1_control_do_rows_right - set1_control_do_rows_writes + set1_stacks_rows_scans_met_phase3 + 2*set1_control_do_rows_write_met
  set1_stacks_rows_scans_met_from_left: set1_control_do_rows_left + set1_stacks_rows_left_atleast_met - set1_stacks_rows_left_atleast_here - 1
  set1_stacks_rows_scans_met_from_right: set1_control_do_rows_right + set1_stacks_rows_right_atleast_met - set1_stacks_rows_right_atleast_here - 1
  set1_stacks_rows_scans_here_phase1: set1_stacks_rows_scans_here_still + set1_stacks_rows_scans_here_from_left + set1_stacks_rows_scans_here_from_right
  set1_stacks_rows_scans_here_phase2: set1_stacks_rows_scans_here_phase1
  set1_stacks_rows_scans_here_phase3: set1_stacks_rows_scans_here_phase2
  set1_control_votes_rows_write_here: 1/1024*set1_control_fits_zeros3_5 + 1/4096*set1_control_fits_zeros3_6 + 1/16384*set1_control_fits_zeros3_7 + 1/65536*set1_control_fits_zeros3_8 + 1/1024*set1_control_fits_zeros4_5 + 1/4096*set1_control_fits_zeros4_6
  set1_control_do_rows_write_here: -131072*set1_control_votes_proceed + 262144*set1_control_votes_rows_write_here
  set1_stacks_rows_scans_here_still: -2*set1_control_do_rows_left - 2*set1_control_do_rows_right - set1_control_do_rows_writes + set1_stacks_rows_scans_here_phase3 + 2*set1_control_do_rows_write_here
  set1_stacks_rows_scans_here_from_left: set1_control_do_rows_left + set1_stacks_rows_left_atleast_here - 1
  set1_stacks_rows_scans_here_from_right: set1_control_do_rows_right + set1_stacks_rows_right_atleast_here - 1
  set1_stacks_rows_left_kept: -set1_control_do_rows_left - set1_control_do_rows_right + set1_stacks_rows_left_phase3
  set1_stacks_rows_left_popped: set1_control_do_rows_left + 16*set1_stacks_rows_left_phase3 - 2*set1_stacks_rows_left_atleast_passed - 2*set1_stacks_rows_left_atleast_due - 2*set1_stacks_rows_left_atleast_met - 2*set1_stacks_rows_left_atleast_here - 1
  set1_stacks_rows_left_pushed_old: set1_control_do_rows_right - set1_control_do_rows_writes + 1/16*set1_stacks_rows_left_phase3 + 1/8*set1_stacks_rows_scans_passed_phase3 + 1/4*set1_stacks_rows_scans_due_phase3 + 3/8*set1_stacks_rows_scans_met_phase3 + 1/2*set1_stacks_rows_scans_here_phase3 - 1
  set1_stacks_rows_left_pushed_new: set1_control_do_rows_right + set1_control_do_rows_writes + 1/16*set1_stacks_rows_left_phase3 + 1/8*set1_control_do_rows_write_passed + 1/4*set1_control_do_rows_write_due + 3/8*set1_control_do_rows_write_met + 1/2*set1_control_do_rows_write_here - 2
  set1_stacks_rows_right_kept: -set1_control_do_rows_left - set1_control_do_rows_right + set1_stacks_rows_right_phase3
  set1_stacks_rows_right_popped: set1_control_do_rows_right + 16*set1_stacks_rows_right_phase3 - 2*set1_stacks_rows_right_atleast_passed - 2*set1_stacks_rows_right_atleast_due - 2*set1_stacks_rows_right_atleast_met - 2*set1_stacks_rows_right_atleast_here - 1
  set1_stacks_rows_right_pushed_old: set1_control_do_rows_left - set1_control_do_rows_writes + 1/16*set1_stacks_rows_right_phase3 + 1/8*set1_stacks_rows_scans_passed_phase3 + 1/4*set1_stacks_rows_scans_due_phase3 + 3/8*set1_stacks_rows_scans_met_phase3 + 1/2*set1_stacks_rows_scans_here_phase3 - 1
  set1_stacks_rows_right_pushed_new: set1_control_do_rows_left + set1_control_do_rows_writes + 1/16*set1_stacks_rows_right_phase3 + 1/8*set1_control_do_rows_write_passed + 1/4*set1_control_do_rows_write_due + 3/8*set1_control_do_rows_write_met + 1/2*set1_control_do_rows_write_here - 2
  set1_control_fits_start_1: set1_clock_phase0 + set1_control_in_start - 1
  set1_control_fits_pulse_1: set1_clock_phase0 + set1_control_in_pulse - 1
  set1_control_fits_spent_1: set1_clock_phase0 + set1_control_in_spent - 1
  set1_control_fits_fill_1: set1_clock_phase0 + set1_control_in_fill + set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right - 2
  set1_control_fits_fill_2: set1_clock_phase0 + set1_control_in_fill - 1
  set1_control_fits_sweep_1: set1_clock_phase0 + set1_control_in_sweep + set1_stacks_rows_scans_met_still + set1_stacks_rows_scans_met_from_left + set1_stacks_rows_scans_met_from_right - 2
  set1_control_fits_sweep_2: set1_clock_phase0 + set1_control_in_sweep + set1_stacks_rows_scans_here_still + set1_stacks_rows_scans_here_from_left + set1_stacks_rows_scans_here_from_right - 2
  set1_control_fits_sweep_3: set1_clock_phase0 + set1_control_in_sweep - 1
  set1_control_fits_retrace_1: set1_clock_phase0 + set1_control_in_retrace + set1_stacks_rows_scans_here_still + set1_stacks_rows_scans_here_from_left + set1_stacks_rows_scans_here_from_right - 2
  set1_control_fits_retrace_2: set1_clock_phase0 + set1_control_in_retrace - 1
  set1_control_fits_pour_1: set1_clock_phase0 + set1_control_in_pour + set1_stacks_inbox_scans_0_still + set1_stacks_inbox_scans_0_from_left + set1_stacks_inbox_scans_0_from_right - 2
  set1_control_fits_pour_2: set1_clock_phase0 + set1_control_in_pour + set1_stacks_inbox_scans_1_still + set1_stacks_inbox_scans_1_from_left + set1_stacks_inbox_scans_1_from_right - 2
  set1_control_fits_pour_3: set1_clock_phase0 + set1_control_in_pour - 1
  set1_control_fits_lag1_1: set1_clock_phase0 + set1_control_in_lag1 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_lag1_2: set1_clock_phase0 + set1_control_in_lag1 - 1
  set1_control_fits_lag2_1: set1_clock_phase0 + set1_control_in_lag2 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_lag2_2: set1_clock_phase0 + set1_control_in_lag2 - 1
  set1_control_fits_zeros0_1: set1_clock_phase0 + set1_control_in_zeros0 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros0_2: set1_clock_phase0 + set1_control_in_zeros0 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros0_3: set1_clock_phase0 + set1_control_in_zeros0 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 3
  set1_control_fits_zeros0_4: set1_clock_phase0 + set1_control_in_zeros0 + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 2
  set1_control_fits_zeros0_5: set1_clock_phase0 + set1_control_in_zeros0 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros0_6: set1_clock_phase0 + set1_control_in_zeros0 - 1
  set1_control_fits_zeros1_1: set1_clock_phase0 + set1_control_in_zeros1 + set1_stacks_pending_scans_0_still + set1_stacks_pending_scans_0_from_left + set1_stacks_pending_scans_0_from_right + set1_stacks_stream_scans___still + set1_stacks_stream_scans___from_left + set1_stacks_stream_scans___from_right - 3
  set1_control_fits_zeros1_2: set1_clock_phase0 + set1_control_in_zeros1 + set1_stacks_pending_scans_1_still + set1_stacks_pending_scans_1_from_left + set1_stacks_pending_scans_1_from_right + set1_stacks_stream_scans___still + set1_stacks_stream_scans___from_left + set1_stacks_stream_scans___from_right - 3
  set1_control_fits_zeros1_3: set1_clock_phase0 + set1_control_in_zeros1 + set1_stacks_stream_scans___still + set1_stacks_stream_scans___from_left + set1_stacks_stream_scans___from_right - 2
  set1_control_fits_zeros1_4: set1_clock_phase0 + set1_control_in_zeros1 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros1_5: set1_clock_phase0 + set1_control_in_zeros1 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros1_6: set1_clock_phase0 + set1_control_in_zeros1 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_stream_scans_0_still + set1_stacks_stream_scans_0_from_left + set1_stacks_stream_scans_0_from_right + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 4
  set1_control_fits_zeros1_7: set1_clock_phase0 + set1_control_in_zeros1 + set1_stacks_stream_scans_0_still + set1_stacks_stream_scans_0_from_left + set1_stacks_stream_scans_0_from_right + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 3
  set1_control_fits_zeros1_8: set1_clock_phase0 + set1_control_in_zeros1 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros1_9: set1_clock_phase0 + set1_control_in_zeros1 - 1
  set1_control_fits_zeros2_1: set1_clock_phase0 + set1_control_in_zeros2 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros2_2: set1_clock_phase0 + set1_control_in_zeros2 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros2_3: set1_clock_phase0 + set1_control_in_zeros2 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_stream_scans_1_still + set1_stacks_stream_scans_1_from_left + set1_stacks_stream_scans_1_from_right + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 4
  set1_control_fits_zeros2_4: set1_clock_phase0 + set1_control_in_zeros2 + set1_stacks_stream_scans_1_still + set1_stacks_stream_scans_1_from_left + set1_stacks_stream_scans_1_from_right + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 3
  set1_control_fits_zeros2_5: set1_clock_phase0 + set1_control_in_zeros2 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros2_6: set1_clock_phase0 + set1_control_in_zeros2 - 1
  set1_control_fits_zeros3_1: set1_clock_phase0 + set1_control_in_zeros3 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros3_2: set1_clock_phase0 + set1_control_in_zeros3 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros3_3: set1_clock_phase0 + set1_control_in_zeros3 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_rows_scans_passed_still + set1_stacks_rows_scans_passed_from_left + set1_stacks_rows_scans_passed_from_right - 3
  set1_control_fits_zeros3_4: set1_clock_phase0 + set1_control_in_zeros3 + set1_stacks_rows_scans_passed_still + set1_stacks_rows_scans_passed_from_left + set1_stacks_rows_scans_passed_from_right - 2
  set1_control_fits_zeros3_5: set1_clock_phase0 + set1_control_in_zeros3 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right + set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right - 4
  set1_control_fits_zeros3_6: set1_clock_phase0 + set1_control_in_zeros3 + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right + set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right - 3
  set1_control_fits_zeros3_7: set1_clock_phase0 + set1_control_in_zeros3 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 3
  set1_control_fits_zeros3_8: set1_clock_phase0 + set1_control_in_zeros3 + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 2
  set1_control_fits_zeros3_9: set1_clock_phase0 + set1_control_in_zeros3 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros3_10: set1_clock_phase0 + set1_control_in_zeros3 - 1
  set1_control_fits_zeros4_1: set1_clock_phase0 + set1_control_in_zeros4 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros4_2: set1_clock_phase0 + set1_control_in_zeros4 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros4_3: set1_clock_phase0 + set1_control_in_zeros4 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_rows_scans_passed_still + set1_stacks_rows_scans_passed_from_left + set1_stacks_rows_scans_passed_from_right - 3
  set1_control_fits_zeros4_4: set1_clock_phase0 + set1_control_in_zeros4 + set1_stacks_rows_scans_passed_still + set1_stacks_rows_scans_passed_from_left + set1_stacks_rows_scans_passed_from_right - 2
  set1_control_fits_zeros4_5: set1_clock_phase0 + set1_control_in_zeros4 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right + set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right - 4
  set1_control_fits_zeros4_6: set1_clock_phase0 + set1_control_in_zeros4 + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right + set1_stacks_rows_scans_due_still + set1_stacks_rows_scans_due_from_left + set1_stacks_rows_scans_due_from_right - 3
  set1_control_fits_zeros4_7: set1_clock_phase0 + set1_control_in_zeros4 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 3
  set1_control_fits_zeros4_8: set1_clock_phase0 + set1_control_in_zeros4 + set1_stacks_astray_scans_home_still + set1_stacks_astray_scans_home_from_left + set1_stacks_astray_scans_home_from_right - 2
  set1_control_fits_zeros4_9: set1_clock_phase0 + set1_control_in_zeros4 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros4_10: set1_clock_phase0 + set1_control_in_zeros4 - 1
  set1_control_fits_zeros5_1: set1_clock_phase0 + set1_control_in_zeros5 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros5_2: set1_clock_phase0 + set1_control_in_zeros5 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros5_3: set1_clock_phase0 + set1_control_in_zeros5 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros5_4: set1_clock_phase0 + set1_control_in_zeros5 - 1
  set1_control_fits_zeros6_1: set1_clock_phase0 + set1_control_in_zeros6 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros6_2: set1_clock_phase0 + set1_control_in_zeros6 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros6_3: set1_clock_phase0 + set1_control_in_zeros6 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros6_4: set1_clock_phase0 + set1_control_in_zeros6 - 1
  set1_control_fits_zeros7_1: set1_clock_phase0 + set1_control_in_zeros7 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - set1_queue_code_current_kept - set1_queue_code_current_advanced - 2
  set1_control_fits_zeros7_2: set1_clock_phase0 + set1_control_in_zeros7 - set1_queue_code_current_kept - set1_queue_code_current_advanced - 1
  set1_control_fits_zeros7_3: set1_clock_phase0 + set1_control_in_zeros7 + set1_queue_in1_current_kept + set1_queue_in1_current_advanced - 2
  set1_control_fits_zeros7_4: set1_clock_phase0 + set1_control_in_zeros7 - 1
outputs:
  accepted: set1_control_in_pulse
  spent: set1_control_in_spent
meaningful: Inf(accepted)
reals:
  code1:
    encodes:
      model: "ltl:GFu"
certificate:
  source:
    kind: language
    format: 1
    inputs: [u]
    sets:
      accepted:
        model: "ltl:GFu"
    language: accepted
  layout:
    spent: spent
    sets:
      accepted: {weight: code1, reader: [reader1_on, reader1_load, reader1_low, reader1_bit, reader1_high], bit: reader1_bit, prefix: set1_, output: accepted}
    machine:
      start: 8
      ones: [clock_on, clock_phase0]
      halted: control_halted
      proceeds: control_do_proceed
      states:
        start: {cell: control_in_start, enter: control_do_goto_start, fits: [control_fits_start_1]}
        pulse: {cell: control_in_pulse, enter: control_do_goto_pulse, fits: [control_fits_pulse_1]}
        spent: {cell: control_in_spent, enter: control_do_goto_spent, fits: [control_fits_spent_1]}
        fill: {cell: control_in_fill, enter: control_do_goto_fill, fits: [control_fits_fill_1, control_fits_fill_2]}
        sweep: {cell: control_in_sweep, enter: control_do_goto_sweep, fits: [control_fits_sweep_1, control_fits_sweep_2, control_fits_sweep_3]}
        retrace: {cell: control_in_retrace, enter: control_do_goto_retrace, fits: [control_fits_retrace_1, control_fits_retrace_2]}
        pour: {cell: control_in_pour, enter: control_do_goto_pour, fits: [control_fits_pour_1, control_fits_pour_2, control_fits_pour_3]}
        lag1: {cell: control_in_lag1, enter: control_do_goto_lag1, fits: [control_fits_lag1_1, control_fits_lag1_2]}
        lag2: {cell: control_in_lag2, enter: control_do_goto_lag2, fits: [control_fits_lag2_1, control_fits_lag2_2]}
        zeros0: {cell: control_in_zeros0, enter: control_do_goto_zeros0, fits: [control_fits_zeros0_1, control_fits_zeros0_2, control_fits_zeros0_3, control_fits_zeros0_4, control_fits_zeros0_5, control_fits_zeros0_6]}
        zeros1: {cell: control_in_zeros1, enter: control_do_goto_zeros1, fits: [control_fits_zeros1_1, control_fits_zeros1_2, control_fits_zeros1_3, control_fits_zeros1_4, control_fits_zeros1_5, control_fits_zeros1_6, control_fits_zeros1_7, control_fits_zeros1_8, control_fits_zeros1_9]}
        zeros2: {cell: control_in_zeros2, enter: control_do_goto_zeros2, fits: [control_fits_zeros2_1, control_fits_zeros2_2, control_fits_zeros2_3, control_fits_zeros2_4, control_fits_zeros2_5, control_fits_zeros2_6]}
        zeros3: {cell: control_in_zeros3, enter: control_do_goto_zeros3, fits: [control_fits_zeros3_1, control_fits_zeros3_2, control_fits_zeros3_3, control_fits_zeros3_4, control_fits_zeros3_5, control_fits_zeros3_6, control_fits_zeros3_7, control_fits_zeros3_8, control_fits_zeros3_9, control_fits_zeros3_10]}
        zeros4: {cell: control_in_zeros4, enter: control_do_goto_zeros4, fits: [control_fits_zeros4_1, control_fits_zeros4_2, control_fits_zeros4_3, control_fits_zeros4_4, control_fits_zeros4_5, control_fits_zeros4_6, control_fits_zeros4_7, control_fits_zeros4_8, control_fits_zeros4_9, control_fits_zeros4_10]}
        zeros5: {cell: control_in_zeros5, enter: control_do_goto_zeros5, fits: [control_fits_zeros5_1, control_fits_zeros5_2, control_fits_zeros5_3, control_fits_zeros5_4]}
        zeros6: {cell: control_in_zeros6, enter: control_do_goto_zeros6, fits: [control_fits_zeros6_1, control_fits_zeros6_2, control_fits_zeros6_3, control_fits_zeros6_4]}
        zeros7: {cell: control_in_zeros7, enter: control_do_goto_zeros7, fits: [control_fits_zeros7_1, control_fits_zeros7_2, control_fits_zeros7_3, control_fits_zeros7_4]}
      tapes:
        inbox:
          base: 8
          left: [stacks_inbox_left_kept, stacks_inbox_left_popped, stacks_inbox_left_pushed_old, stacks_inbox_left_pushed_new]
          right: [stacks_inbox_right_kept, stacks_inbox_right_popped, stacks_inbox_right_pushed_old, stacks_inbox_right_pushed_new]
          moves_left: control_do_inbox_left
          moves_right: control_do_inbox_right
          writes: control_do_inbox_writes
          symbols:
            - {name: _, write: control_do_inbox_write__, scanned: [stacks_inbox_scans___still, stacks_inbox_scans___from_left, stacks_inbox_scans___from_right]}
            - {name: 0, write: control_do_inbox_write_0, scanned: [stacks_inbox_scans_0_still, stacks_inbox_scans_0_from_left, stacks_inbox_scans_0_from_right]}
            - {name: 1, write: control_do_inbox_write_1, scanned: [stacks_inbox_scans_1_still, stacks_inbox_scans_1_from_left, stacks_inbox_scans_1_from_right]}
        pending:
          base: 8
          left: [stacks_pending_left_kept, stacks_pending_left_popped, stacks_pending_left_pushed_old, stacks_pending_left_pushed_new]
          right: [stacks_pending_right_kept, stacks_pending_right_popped, stacks_pending_right_pushed_old, stacks_pending_right_pushed_new]
          moves_left: control_do_pending_left
          moves_right: control_do_pending_right
          writes: control_do_pending_writes
          symbols:
            - {name: _, write: control_do_pending_write__, scanned: [stacks_pending_scans___still, stacks_pending_scans___from_left, stacks_pending_scans___from_right]}
            - {name: 0, write: control_do_pending_write_0, scanned: [stacks_pending_scans_0_still, stacks_pending_scans_0_from_left, stacks_pending_scans_0_from_right]}
            - {name: 1, write: control_do_pending_write_1, scanned: [stacks_pending_scans_1_still, stacks_pending_scans_1_from_left, stacks_pending_scans_1_from_right]}
        stream:
          base: 8
          left: [stacks_stream_left_kept, stacks_stream_left_popped, stacks_stream_left_pushed_old, stacks_stream_left_pushed_new]
          right: [stacks_stream_right_kept, stacks_stream_right_popped, stacks_stream_right_pushed_old, stacks_stream_right_pushed_new]
          moves_left: control_do_stream_left
          moves_right: control_do_stream_right
          writes: control_do_stream_writes
          symbols:
            - {name: _, write: control_do_stream_write__, scanned: [stacks_stream_scans___still, stacks_stream_scans___from_left, stacks_stream_scans___from_right]}
            - {name: 0, write: control_do_stream_write_0, scanned: [stacks_stream_scans_0_still, stacks_stream_scans_0_from_left, stacks_stream_scans_0_from_right]}
            - {name: 1, write: control_do_stream_write_1, scanned: [stacks_stream_scans_1_still, stacks_stream_scans_1_from_left, stacks_stream_scans_1_from_right]}
        astray:
          base: 4
          left: [stacks_astray_left_kept, stacks_astray_left_popped, stacks_astray_left_pushed_old, stacks_astray_left_pushed_new]
          right: [stacks_astray_right_kept, stacks_astray_right_popped, stacks_astray_right_pushed_old, stacks_astray_right_pushed_new]
          moves_left: control_do_astray_left
          moves_right: control_do_astray_right
          writes: control_do_astray_writes
          symbols:
            - {name: _, write: control_do_astray_write__, scanned: [stacks_astray_scans___still, stacks_astray_scans___from_left, stacks_astray_scans___from_right]}
            - {name: home, write: control_do_astray_write_home, scanned: [stacks_astray_scans_home_still, stacks_astray_scans_home_from_left, stacks_astray_scans_home_from_right]}
        rows:
          base: 16
          left: [stacks_rows_left_kept, stacks_rows_left_popped, stacks_rows_left_pushed_old, stacks_rows_left_pushed_new]
          right: [stacks_rows_right_kept, stacks_rows_right_popped, stacks_rows_right_pushed_old, stacks_rows_right_pushed_new]
          moves_left: control_do_rows_left
          moves_right: control_do_rows_right
          writes: control_do_rows_writes
          symbols:
            - {name: _, write: control_do_rows_write__, scanned: [stacks_rows_scans___still, stacks_rows_scans___from_left, stacks_rows_scans___from_right]}
            - {name: passed, write: control_do_rows_write_passed, scanned: [stacks_rows_scans_passed_still, stacks_rows_scans_passed_from_left, stacks_rows_scans_passed_from_right]}
            - {name: due, write: control_do_rows_write_due, scanned: [stacks_rows_scans_due_still, stacks_rows_scans_due_from_left, stacks_rows_scans_due_from_right]}
            - {name: met, write: control_do_rows_write_met, scanned: [stacks_rows_scans_met_still, stacks_rows_scans_met_from_left, stacks_rows_scans_met_from_right]}
            - {name: here, write: control_do_rows_write_here, scanned: [stacks_rows_scans_here_still, stacks_rows_scans_here_from_left, stacks_rows_scans_here_from_right]}
      queue:
        advance: control_do_advance
        end: [queue_end_kept, queue_end_advanced]
        arriving: [queue_in1_age1, queue_in1_age2, queue_in1_age3, queue_in1_age4, queue_code_age1, queue_code_age2, queue_code_age3, queue_code_age4]
        tracks:
          - {bit: in1, current: [queue_in1_current_kept, queue_in1_current_advanced], waiting: [queue_in1_waiting_kept, queue_in1_waiting_advanced], window: [queue_in1_age4, queue_in1_age3, queue_in1_age2, queue_in1_age1]}
          - {bit: code, current: [queue_code_current_kept, queue_code_current_advanced], waiting: [queue_code_waiting_kept, queue_code_waiting_advanced], window: [queue_code_age4, queue_code_age3, queue_code_age2, queue_code_age1]}
