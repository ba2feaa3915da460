# GRAPE, the fastest native node2vec, which the speed benchmark compares against.
channels: [conda-forge, nodefaults]
dependencies: [grape]
