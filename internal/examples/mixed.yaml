# A language of three Π₂⁰ sets: infinitely many 1s and finitely many 00s, or else a start of 010.
kind: language
inputs: [u]
sets:
  ones: {model: "ltl:G F u"}
  gaps: {model: "ltl:G F (!u & X !u)"}
  starts: {table: [["0", "11"], ["010"]]}
language: ones & !gaps | starts
