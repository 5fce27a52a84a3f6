kind: language
format: 1
inputs: [u]
sets:
  ones:
    model: "ltl:G F u"
  gaps:
    model: "ltl:G F (!u & X !u)"
  starts:
    table: [["0", "11"], ["010"]]
language: ones & !gaps | starts
