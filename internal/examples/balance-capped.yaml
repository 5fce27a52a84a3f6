# The balance machine without a tape: it halts once the counts are 5 apart.
kind: machine
inputs: [u]
start: level
states:
  level:
    - {when: u, goto: up1}
    - {when: "!u", goto: down1}
  down1:
    - {when: u, goto: level}
    - {when: "!u", goto: down2}
  up1:
    - {when: u, goto: up2}
    - {when: "!u", goto: level}
  down2:
    - {when: u, goto: down1}
    - {when: "!u", goto: down3}
  up2:
    - {when: u, goto: up3}
    - {when: "!u", goto: up1}
  down3:
    - {when: u, goto: down2}
    - {when: "!u", goto: down4}
  up3:
    - {when: u, goto: up4}
    - {when: "!u", goto: up2}
  down4:
    - {when: u, goto: down3}
  up4:
    - {when: "!u", goto: up3}
accept: Inf(level)
