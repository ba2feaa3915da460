# The native libraries that the benchmark of every feature compares against, and those that write its spreadsheets.
channels: [conda-forge, nodefaults]
dependencies:
  [
    python=3.12,
    gensim=4.4,
    scikit-learn,
    scipy,
    networkx,
    pandas,
    umap-learn,
    pynndescent,
    pyarrow,
    python-calamine,
    xlsxwriter,
  ]
