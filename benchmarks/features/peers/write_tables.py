"""Saves FOLDER/edges.tsv as edges.parquet and edges.xlsx, as pandas does by default."""

import sys
from pathlib import Path

import pandas as pd

folder = Path(sys.argv[1])
edges = pd.read_csv(folder / "edges.tsv", sep="\t", names=["source", "target"])
edges.to_parquet(folder / "edges.parquet")
edges.to_excel(folder / "edges.xlsx", index=False)
