/** Tables of nodes and of their labels. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseGraph, readGraph, readLabels } from "node2vec-wasm";
import { assertReads, assertRefused } from "./graph-files.js";

test("a table of nodes sets the row order, the attributes and the types", async () => {
  const nodes = new Blob(["Id,Label,Type,age,zip\nc,Cy,leaf,3.5,007\nz,Zed,leaf,NA,1\nh,Hub,hub,9,2\n"]);
  const graph = await assertReads("h c\n", "h-c", { nodes });
  assert.deepEqual(
    [graph.ids, graph.types],
    [
      ["c", "z", "h"],
      ["leaf", "leaf", "hub"],
    ],
  );
  assert.deepEqual(
    [[...graph.attributes.age], graph.attributes.zip],
    [
      [3.5, undefined, 9],
      ["007", "1", "2"],
    ],
  );
  await assertReads("h c\n", "Hub-Cy", { nodes, idAttribute: "label" });
  await assertRefused(parseGraph("1 2\n", { nodes }), /names none of the graph's nodes/);
  assert.deepEqual((await readGraph(nodes)).ids, ["c", "z", "h"]);
});

test("labels are read with or without a header, on one row or several", async () => {
  const tables = [
    "1\tx\n1\ty\n2\tx\n",
    "node label\n1 x\n1 y\n2 x\n",
    "1 x y\n2 x\n",
    "id,label1,label2\n1,x,y\n2,x,\n3,,\n",
    "#string_protein_id\tcategory\tterm\tdescription\n1\tGO\tx\tAn x\n1\tGO\ty\tA y, too\n2\tGO\tx\tAn x\n",
    "# node labels\n2 x\n1 x y\n",
    ",Id,Label,class\n0,1,Ann,x\n1,1,Ann,y\n2,2,Bo,x\n",
  ];
  for (const text of tables) {
    assert.deepEqual(Object.fromEntries(await readLabels(new Blob([text]))), { 1: ["x", "y"], 2: ["x"] }, text);
  }
  assert.equal((await readLabels(new Blob(["Ann,user\nBo,item\nCy,item\n"]))).size, 3);
  assert.deepEqual([...(await readLabels(new Blob(["id,label\nlabel,x\nid,y\n"]))).keys()], ["label", "id"]);
  const wide = new Blob(["id,size,hue\n1,2,red\n"]);
  await assertRefused(readLabels(wide), /"size", "hue"/);
  assert.deepEqual([...(await readLabels(wide, { column: "hue" }))], [["1", ["red"]]]);
});

test("several labels may be a list in one cell, or flags under the names of the classes", async () => {
  const tables = [
    "id,class\n1,x;w\n2,x\n",
    "id,labels\n1,\"['x', 'w']\"\n2,['x']\n3,[]\n",
    "id,x,w,z\n1,1,1,0\n2,1,0,0\n",
  ];
  for (const text of tables) {
    assert.deepEqual(Object.fromEntries(await readLabels(new Blob([text]))), { 1: ["x", "w"], 2: ["x"] }, text);
  }
  assert.deepEqual((await readLabels(new Blob(["id,class\n1,a|b\n2,c\n"]))).get("1"), ["a|b"]);
});

test("a table of labels that holds something else is refused", async () => {
  await assertRefused(readLabels(new Blob(["id,class\na,x\nb,y\nTotal,2\n"])), /line 4: .*totals/);
  await assertRefused(readLabels(new Blob(["31336 0 0 1 0 Neural\n"])), /line 1: .*features/);
  await assertRefused(readLabels(new Blob(["<html><body>Not found</body></html>"])), /web page/);
  assert.equal((await readLabels(new Blob(["id,class\nBP,1\nEni,2\nTotal,1\n"]))).size, 3);
});
