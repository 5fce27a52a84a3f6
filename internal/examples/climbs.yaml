# A Π₂⁰ set given by a script: row i asks for i+1 ones, so only (1) passes every row.
kind: language
inputs: [u]
sets:
  climbs:
    family: |
      def p(i, j): return "1" * (i + 1)
language: climbs
