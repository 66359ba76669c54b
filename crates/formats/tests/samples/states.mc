[M2]
#R LifeHistory:P16,16
1 1 2 3 0
2 0 1 0 1
3 2 0 0 2
