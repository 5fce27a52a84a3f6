kind: language
format: 1
inputs: [u]
sets:
  climbs:
    family: |
      def p(i, j): return "1" * (i + 1)
language: climbs
