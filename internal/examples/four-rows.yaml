# A table of prefixes, whose recognizer passes all four rows of 1011(0) within 800 ticks.
kind: language
inputs: [u]
sets:
  rows:
    table: [["0", "10"], ["01", "101"], ["11", "1011"], ["000", "10110"]]
language: rows
