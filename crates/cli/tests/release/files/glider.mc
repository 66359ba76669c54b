[M2] (gridgame)
#R B36/S23
#G 7
#N Glider
#O Guy
#C It flies.
$$$.......*$
4 0 1 0 0
5 0 2 0 0
6 0 3 0 0
$*$.*$**$
4 5 0 0 0
5 6 0 0 0
6 7 0 0 0
7 0 0 4 8
