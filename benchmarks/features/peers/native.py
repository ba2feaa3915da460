"""The native peers. A line "NAME<tab>FOLDER" prepares one, an empty line runs it, and each is answered when done."""

import json
import os
import sys
import warnings
from functools import cache, partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from gensim.models import KeyedVectors, Word2Vec
from scipy import sparse
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.sparse.linalg import LinearOperator, eigsh, svds
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import NearestNeighbors
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize

sys.path.append(str(Path(__file__).parents[2] / "referee"))
warnings.simplefilter("ignore")
random = np.random.default_rng(1)


@cache
class Input:
    """Row i of the vectors and of the adjacency matrix is node i."""

    def __init__(self, folder: str):
        self.path = partial(os.path.join, folder)
        self.keyed = KeyedVectors.load_word2vec_format(self.path("vectors.bin"), binary=True)
        self.count = len(self.keyed)
        self.ids = [str(node) for node in range(self.count)]
        self.vectors = self.keyed[self.ids]
        self.labels = np.unique(np.loadtxt(self.path("labels.tsv"), dtype=str)[:, 1], return_inverse=True)[1]
        self.edges = np.loadtxt(self.path("edges.tsv"), dtype=np.int32)
        self.named_edges = self.edges.astype(str).tolist()
        self.pairs = self.named_edges[:: len(self.edges) // 1000][:1000]
        self.adjacency = adjacency(self)
        self.graph = nx.Graph(self.named_edges)
        self.non_edges = np.loadtxt(self.path("non-edges.tsv"), dtype=np.int32)
        scale = sparse.diags_array(self.adjacency.sum(axis=1) ** -0.5)
        self.normalized = (scale @ self.adjacency @ scale).tocsr()
        self.links = read_json(self)
        save_npz(self)


def adjacency(x: Input) -> sparse.csr_array:
    one_way = sparse.csr_array((np.ones(len(x.edges), np.float32), x.edges.T), shape=(x.count, x.count))
    return one_way + one_way.T


def read_json(x: Input) -> dict:
    return json.loads(Path(x.path("graph.json")).read_text(encoding="utf-8"))


def from_links(links: dict) -> nx.Graph:
    return nx.node_link_graph(links, multigraph=False, edges="links")


def save_npz(x: Input) -> None:
    np.savez(x.path("out.npz"), ids=x.ids, vectors=x.vectors)


def collection(x: Input):
    owners = np.loadtxt(x.path("TU_graph_indicator.txt"), dtype=int).tolist()
    graphs = [nx.Graph() for _ in range(owners[-1])]
    for a, b in np.loadtxt(x.path("TU_A.txt"), dtype=int, delimiter=",").tolist():
        graphs[owners[a - 1] - 1].add_edge(a, b)


def filter_edges(x: Input):
    nx.create_empty_copy(x.graph).add_edges_from(edge for edge in x.graph.edges if edge[1][-1] in "02468")


def largest_component(x: Input):
    components = connected_components(x.adjacency, directed=False)[1]
    kept = components == np.bincount(components).argmax()
    return x.adjacency[kept][:, kept]


def walks(x: Input):
    from gensim_node2vec import walk

    graph = x.adjacency
    walk(graph.indptr, graph.indices, np.arange(graph.nnz + 1.0), np.arange(x.count), 0.5, 2.0, 1)


def skip_gram(x: Input):
    settings = {"vector_size": 128, "window": 10, "sg": 1, "min_count": 0, "epochs": 1}
    Word2Vec(corpus_file=x.path("walks.txt"), workers=os.cpu_count(), **settings)


def spectral(x: Input):
    scale = sparse.diags_array(x.adjacency.sum(axis=1) ** -0.5)
    eigsh(scale @ x.adjacency @ scale, k=33, which="LA", tol=1e-3)


def hope(x: Input):
    step = x.adjacency * np.float32(0.5 / eigsh(x.adjacency, k=1, tol=1e-3)[0][0])

    def katz(vector):
        total = 0
        for _ in range(10):
            total = step @ (vector + total)
        return total

    svds(LinearOperator(step.shape, katz, katz, dtype=np.float32), k=16, tol=1e-2)


def fastrp(x: Input):
    step = normalize(x.adjacency, "l1")
    rows, total = random.integers(-1, 2, (x.count, 128), np.int8).astype(np.float32), 0
    for weight in (0, 0, 1, 4, 2, 2, 2, 2):
        rows = step @ rows
        total += weight * normalize(rows)


def propagation(x: Input):
    """Ten rounds of two steps and whitening, then 14 steps of smoothing."""
    step = normalize(x.adjacency, "l1")
    rows = random.standard_normal((x.count, 128), np.float32)
    for _ in range(10):
        rows = step @ (step @ rows)
        rows -= rows.mean(axis=0)
        values, axes = np.linalg.eigh(rows.T @ rows)
        rows = normalize(rows @ (axes / np.sqrt(np.maximum(values, 1e-6))))
    total = rows
    for _ in range(14):
        total = rows + 0.98 * (step @ total)


def three_step(x: Input, starts: sparse.csr_array) -> sparse.csr_array:
    return starts @ x.normalized @ x.normalized


def best_paths(x: Input, starts: sparse.csr_array):
    """The ten best targets of each row of `starts`, which holds a source's edges."""
    for first in range(0, starts.shape[0], 1024):
        own = starts[first : first + 1024]
        scores = three_step(x, own)
        scores = scores - scores.multiply(own > 0)
        for row in np.split(scores.data, scores.indptr[1:-1]):
            np.argpartition(-row, min(10, len(row) - 1))


def basket(x: Input) -> sparse.csr_array:
    return sparse.csr_array((np.ones(5, np.float32), [7, 17, 27, 37, 47], [0, 5]), shape=(1, x.count))


def score_pairs(x: Input):
    sources, targets = x.non_edges.T
    return three_step(x, x.normalized[sources])[np.arange(len(sources)), targets]


def nn_descent(x: Input):
    from pynndescent import NNDescent

    NNDescent(x.vectors, n_neighbors=11)


def umap(x: Input):
    from umap import UMAP

    UMAP(force_approximation_algorithm=True).fit(x.vectors)


def kmeans(vectors: np.ndarray, k: int) -> np.ndarray:
    found = KMeans(k, n_init=10, random_state=1).fit_predict(vectors)
    metrics.silhouette_score(vectors, found, sample_size=5000)
    return found


def choose_k(x: Input):
    for k in range(2, 21):
        kmeans(x.vectors[:2000], k)
    kmeans(x.vectors, 10)


def predict(model, x: Input, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Learns from the first half of `order`. Gives the labels of the second half, and the guesses."""
    train, test = np.array_split(order, 2)
    return x.labels[test], model.fit(x.vectors[train], x.labels[train]).predict_proba(x.vectors[test]).argmax(axis=1)


def regression(x: Input):
    return predict(OneVsRestClassifier(LogisticRegression()), x, random.permutation(x.count))


def network(x: Input):
    """As ours: 20 epochs or 200 steps, whichever is more."""
    epochs = max(20, int(200 / np.ceil(x.count / 256)))
    return predict(MLPClassifier(batch_size=128, max_iter=epochs, n_iter_no_change=epochs), x, np.arange(x.count))


def non_edges(x: Input, count: int) -> np.ndarray:
    pairs = random.integers(x.count, size=(count, 2))
    return pairs[x.adjacency[pairs[:, 0], pairs[:, 1]] == 0]


def split(x: Input):
    """Keeps a random spanning forest, and gives pairs of ids."""
    weights = sparse.csr_array((1 + random.random(len(x.edges)), x.edges.T), shape=x.adjacency.shape)
    spare = np.transpose((weights - minimum_spanning_tree(weights)).nonzero())
    held = random.permutation(spare)[: len(x.edges) // 5]
    np.array(x.ids, object)[np.concatenate([held, non_edges(x, len(x.edges))])].tolist()


def examples(x: Input, count: int) -> tuple[np.ndarray, np.ndarray]:
    edges = random.permutation(x.edges)[:count]
    pairs = np.concatenate([edges, non_edges(x, len(edges))])
    return x.vectors[pairs[:, 0]] * x.vectors[pairs[:, 1]], np.arange(len(pairs)) < len(edges)


def link_quality(x: Input):
    features, truth = examples(x, len(x.edges) // 5)
    scores = LogisticRegression().fit(*examples(x, 50_000)).decision_function(features)
    return metrics.roc_auc_score(truth, scores), metrics.average_precision_score(truth, scores)


def best_links(x: Input):
    weighted = x.vectors * LogisticRegression().fit(*examples(x, 50_000)).coef_.astype(np.float32)
    for first in range(0, x.count, 256):
        scores = weighted[first : first + 256] @ x.vectors[first:].T
        scores[x.adjacency[first : first + 256, first:].nonzero()] = -np.inf
        scores.max(axis=1)


PEERS = {
    "NetworkX: edges": lambda x: nx.Graph(x.named_edges),
    "NetworkX: links": lambda x: from_links(x.links),
    "NetworkX: edge list": lambda x: nx.read_edgelist(x.path("edges.tsv")),
    "NetworkX: JSON": lambda x: from_links(read_json(x)),
    "NetworkX: GraphML": lambda x: nx.read_graphml(x.path("graph.graphml")),
    "NetworkX: GEXF": lambda x: nx.read_gexf(x.path("graph.gexf")),
    "pandas, NetworkX: Parquet": lambda x: nx.from_pandas_edgelist(pd.read_parquet(x.path("edges.parquet"))),
    "calamine, NetworkX": lambda x: nx.from_pandas_edgelist(pd.read_excel(x.path("edges.xlsx"), engine="calamine")),
    "pandas: preview": lambda x: pd.read_csv(x.path("edges.tsv"), sep=None, engine="python", nrows=100),
    "NetworkX: neighbours": lambda x: [list(x.graph[node]) for node in x.ids],
    "NetworkX: degree": lambda x: [x.graph.degree[node] for node in x.ids],
    "NetworkX: filter": filter_edges,
    "NetworkX: subgraph": lambda x: x.graph.subgraph(node for node in x.ids if node[-1] in "02468").copy(),
    "NetworkX: copy": lambda x: x.graph.copy().add_edges_from((f"new {edge}", str(edge)) for edge in range(100)),
    "SciPy: largest component": largest_component,
    "NumPy, NetworkX": collection,
    "SciPy: arrays": adjacency,
    "SciPy: components": lambda x: connected_components(adjacency(x), directed=False),
    "pandas": lambda x: pd.read_csv(x.path("labels.tsv"), sep="\t", dtype=str, header=None, index_col=0)[1].to_dict(),
    "gensim: text read": lambda x: KeyedVectors.load_word2vec_format(x.path("vectors.emb")),
    "gensim: text write": lambda x: x.keyed.save_word2vec_format(x.path("out.emb")),
    "gensim: binary read": lambda x: KeyedVectors.load_word2vec_format(x.path("vectors.bin"), binary=True),
    "gensim: binary write": lambda x: x.keyed.save_word2vec_format(x.path("out.bin"), binary=True),
    "NumPy: npz read": lambda x: dict(np.load(x.path("out.npz"))),
    "NumPy: npz write": save_npz,
    "gensim: add": lambda x: KeyedVectors(128).add_vectors(x.ids, x.vectors),
    "gensim: get": lambda x: [x.keyed[a].copy() for a, _ in x.pairs],
    "NumPy: zeros": lambda x: x.vectors.any(axis=1),
    "gensim: similarity": lambda x: [x.keyed.similarity(a, b) for a, b in x.pairs],
    "gensim: edge": lambda x: [x.keyed[a] * x.keyed[b] for a, b in x.pairs],
    "gensim: most similar": lambda x: x.keyed.most_similar("7"),
    "gensim: mean": lambda x: x.keyed.get_mean_vector(x.ids, pre_normalize=False),
    "Numba": walks,
    "gensim: train": skip_gram,
    "SciPy: eigsh": spectral,
    "SciPy: svds": hope,
    "SciPy: products": fastrp,
    "SciPy: propagation": propagation,
    "SciPy: truncated SVD": lambda x: eigsh(x.normalized, k=64, tol=1e-2),
    "SciPy: three-step paths": lambda x: best_paths(x, x.normalized),
    "SciPy: three-step paths, one": lambda x: best_paths(x, x.normalized[[7]]),
    "SciPy: three-step paths, basket": lambda x: best_paths(x, basket(x)),
    "SciPy: three-step paths, pairs": score_pairs,
    "scikit-learn: neighbours": lambda x: NearestNeighbors(n_neighbors=10).fit(normalize(x.vectors)).kneighbors(),
    "PyNNDescent": nn_descent,
    "scikit-learn: PCA": lambda x: PCA(2).fit_transform(x.vectors),
    "umap-learn": umap,
    "scikit-learn: k-means": lambda x: kmeans(x.vectors, 20),
    "scikit-learn: choose k": choose_k,
    "scikit-learn: agreement": lambda x: metrics.normalized_mutual_info_score(x.labels, kmeans(x.vectors, 10)),
    "scikit-learn: regression": regression,
    "scikit-learn: MLP": network,
    "scikit-learn: F1": lambda x: [metrics.f1_score(*regression(x), average="macro") for _ in range(10)],
    "SciPy: split": split,
    "scikit-learn: AUC": link_quality,
    "scikit-learn, NumPy": best_links,
}

compiled = set()
for line in sys.stdin:
    if line.strip():
        name, folder = line.strip().split("\t")
        work = partial(PEERS[name], Input(folder))
    # A peer's first run imports and compiles, so it is part of the preparing.
    if not line.strip() or name not in compiled:
        work()
    compiled.add(name)
    print(flush=True)
