# The budding yeast cell cycle of Li et al. 2004.
# "A tie keeps the state" is written as self-weights.
# Weights from github.com/ELIFE-ASU/Neet (MIT licence), neet/boolean/data/s_cerevisiae-{nodes,edges}.txt.
kind: network
inputs: []
outputs:
  Cln3: 0
  MBF: Cln3 + MBF - Clb1_2
  SBF: Cln3 + SBF - Clb1_2
  Cln1_2: SBF
  Cdh1: -Cln1_2 + Cdh1 + Cdc20_Cdc14 - Clb5_6 - Clb1_2
  Swi5: Cdc20_Cdc14 - Clb1_2 + Mcm1_SFF
  Cdc20_Cdc14: Clb1_2 + Mcm1_SFF
  Clb5_6: MBF - Cdc20_Cdc14 + Clb5_6 - Sic1
  Sic1: -Cln1_2 + Swi5 + Cdc20_Cdc14 - Clb5_6 + Sic1 - Clb1_2
  Clb1_2: -Cdh1 - Cdc20_Cdc14 + Clb5_6 - Sic1 + Clb1_2 + Mcm1_SFF
  Mcm1_SFF: Clb5_6 + Clb1_2
