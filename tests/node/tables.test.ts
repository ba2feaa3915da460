import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { describeGraph, Graph, parseGraph, readGraph } from "node2vec-wasm";
import Papa from "papaparse";
import { assertReads, assertRefused, edgesOf, inPieces } from "./graph-files.js";

const SAME_WEIGHTED_GRAPH = {
  spaces: "a b 1.5\nb c 2\n",
  "aligned columns": "  a   b\t1.5  \n  b   c\t2\n",
  "tabs on one line and spaces on the next": "a\tb\t1.5\nb c 2",
  "commas and spaces": "a, b, 1.5\nb, c, 2\n",
  "bare carriage returns": "a,b,1.5\rb,c,2\r",
  bars: "a|b|1.5\nb|c|2\n",
  "decimal commas": "Source;Target;Weight\r\na;b;1,5\r\n;;\r\nb;c;2\r\n",
  "decimal commas without a header": "a;b;1,5\nb;c;2,0\n",
  "decimal commas and spaces": "a b 1,5\nb c 2,0\n",
  "decimal commas and tabs": "a\tb\t1,5\nb\tc\t2\n",
  "quoted decimal commas": 'a,b,"1,5"\nb,c,2\n',
  "Excel's separator line": "sep=;\na;b;1,5\nb;c;2\n",
  "a title": "Friends, 2020\n\nfrom,to,weight\na,b,1.5\nb,c,2\n",
  "a title with commas above decimal commas": "Friends, 2020\nBy Ann, Bo\nfrom;to;weight\na;b;1,5\nb;c;2,0\n",
  "a padded title": "Friends,,\n,,\nfrom,to,weight\na,b,1.5\nb,c,2\n",
  "a title and no header": "Friends\na,b,1.5\nb,c,2\n",
  "empty columns at each side": ",from,to,weight,\n,a,b,1.5,\n,b,c,2,\n",
  "columns in another order": "WEIGHT,Target,note,Source\n1.5,b,x,a\n2,c,y,b\n",
  "a repeated header": "from,to,weight\na,b,1.5\nfrom,to,weight\nb,c,2\n",
  "unknown names for the ends": "who,whom,count\na,b,1.5\nb,c,2\n",
  "pandas' index": ",source,target,weight\n0,a,b,1.5\n1,b,c,2\n",
  "pandas' index, saved twice": ",Unnamed: 0,u,v,weight\n0,0,a,b,1.5\n1,1,b,c,2\n",
  "pandas' numbered columns": ",0,1,2\n0,a,b,1.5\n1,b,c,2\n",
  "R's write.csv": '"","V1","V2","V3"\n"1","a","b",1.5\n"2","b","c",2\n',
  "R's write.table": '"from" "to" "weight"\n"1" "a" "b" 1.5\n"2" "b" "c" 2\n',
  Gephi: "Source,Target,Type,Id,Label,timeset,Weight\na,b,Undirected,0,,,1.5\nb,c,Undirected,1,,,2\n",
  networkx: "a b {'weight': 1.5, 'color': 'red, dark'}\nb c {'x_weight': 9, 'weight': np.int64(2)}\n",
  "networkx with commas": "a,b,{'color': 'red', 'weight': 1.5}\nb,c,{'weight': 2}\n",
  KONECT: "% sym posweighted\n% 2 3 3\na b 1.5 1082040961\nb c 2 1082155839\n",
  STRING: "protein1 protein2 fusion combined_score\na b 0 1.5\nb a 0 1.5\nb c 7 2\n",
  "STRING's web export":
    "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcombined_score\na\tb\tx\ty\t1.5\nb\tc\ty\tz\t2\n",
  "pandas' unnamed counts": "source,target,0\na,b,1.5\nb,c,2\n",
  "single quotes": "'source';'target';'weight'\n'a';'b';1.5\n'b';'c';2\n",
  "the byte order marks of joined files": "\ufefffrom,to,weight\na,b,1.5\n\ufefffrom,to,weight\nb,c,2\n",
  "a German header": "Quelle;Ziel;Gewicht\na;b;1,5\nb;c;2\n",
  "Markdown in a quoted field": 'from,to,weight,note\na,b,1.5,"x\n```\n-- --\n"\nb,c,2,y\n',
  "a named matrix": ",a,b,c\na,0,1.5,0\nb,1.5,0,2\nc,0,2,0\n",
  "a matrix with blanks and a corner": "name;a;b;c\na;;1,5;\nb;1,5;;2\nc;;2;\n",
  "R's matrix": '"a" "b" "c"\n"a" 0 1.5 0\n"b" 1.5 0 2\n"c" 0 2 0\n',
  "a matrix with names only on top": "a,b,c\n0,1.5,0\n1.5,0,2\n0,2,0\n",
};
for (const [name, text] of Object.entries(SAME_WEIGHTED_GRAPH)) {
  test(`a table with ${name} gives the same graph`, () => assertReads(text, "a-b:1.5 b-c:2"));
}

/** Twelve edges among five nodes, each as `format` writes it. */
const twelve = (format) => Array.from({ length: 12 }, (_, at) => `${format(at % 5, (at * at + 1) % 5, at)}\n`).join("");
const BARE_RATINGS = "1\t1\t3\t881250949\n1\t2\t5\t881250950\n2\t1\t1\t881250951\n";

const READ = [
  ["from,to,tags\na,b,x; y\nb,c,y; z\n", "a-b b-c"],
  ["book,city\n", "book-city"],
  ["cat dog game\ngame bo\n", "cat-dog cat-game game-bo", { format: "adjlist" }],
  ["Who,,What\nuserId,movieId,rating\n1,2,4\n3,4,5\n", "1-2:4 3-4:5"],
  [`Pessoa,Amigo\n${"ana,bia\nbia,caio\n".repeat(25)}`, "ana-bia bia-caio"],
  ["from,to,source_country,target_country\na,b,x,y\nb,c,y,y\n", "a-b b-c"],
  ["Src IP,Src Port,Dst IP,Dst Port\n1.1.1.1,80,2.2.2.2,22\n", "1.1.1.1-2.2.2.2"],
  ["1 -> 2\n2 -> 3\n", "1>2 2>3"],
  ["a knows b\nb likes c\n", "a-b b-c"],
  ["who,whom,calls\na,b,1.5\nb,c,2\n", "a-b b-c"],
  ["who,whom,calls\na,b,1.5\nb,c,2\n", "a-b:1.5 b-c:2", { weighted: true }],
  ["'','from','to'\n0,1,2\n1,2,3\n2,3,4\n", "1-2 2-3 3-4"],
  ["a b\nb c\nc a\n'Le Havre' b\n", "a-b b-c c-a Le Havre-b"],
  ["'it''s',\"b\"\n'b','c, d'\n", "it's-b b-c, d"],
  ["'s-Hertogenbosch,Utrecht\nUtrecht,'t Zandt\n", "'s-Hertogenbosch-Utrecht Utrecht-'t Zandt"],
  ["a,b\nb,c\nc,'d'\n", "a-b b-c c-'d'"],
  ["from,to\nShell,BP\nBP,Eni\nTotal,BP\n", "Shell-BP BP-Eni Total-BP"],
  ["1 2\n2 3\n// more\n", "1-2 2-3 //-more", { comments: false }],
  ["//a:x //b:y\n//c:z //b:y\n", "//a:x-//b:y //c:z-//b:y"],
  ["// a\na b\nb //\n", "//-a a-b b-//"],
  ["1 2\n2 3\nX Y\n", "1-2 2-3 X-Y"],
  ["1 2\n2 3\nroot 1\n", "1-2 2-3 root-1"],
  ["1,2\n2,3\nLe Havre,4\n4,Le Havre\n", "1-2 2-3 Le Havre-4"],
  ["Up,Jaws\nJaws,Heat\nAlien: Covenant,Heat\n", "Up-Jaws Jaws-Heat Alien: Covenant-Heat"],
  ["Al Li,Bo\nBo,Cy\n\nMary Ann Lee,Di\n", "Al Li-Bo Bo-Cy Mary Ann Lee-Di"],
  ["Note: a,x\nNote: b,x\nNote: c,x\n", "Note: a-x Note: b-x Note: c-x"],
  ["1 -> 2\n2 -> 3\n", "1>2 2>3", { target: "3", directed: true }],
  ["node neighbors\na b c\n", "a-b a-c", { format: "adjlist" }],
  ["% sym positive\n1 2 3\n2 3\n", "1-2:3 2-3:1"],
  ["% sym posweighted\n1 2 1082040961\n", "1-2:1082040961"],
  ["% asym dynamic\n1 2 +1 100\n1 2 -1 200\n", "1>2"],
  ["# source target year\n0\t1\t1999\n", "0-1"],
  ["user_id:token\titem_id:token\trating:float\n1\t1\t4\n", "user:1-item:1:4"],
  ["~id,~from,~to,~label\ne1,a,b,knows\n", "a-b"],
  ["who,x,y\nann,0,1\nbo,1,0\n", "ann-y bo-x"],
  ["userId,7,8,9\n1,4,,\n2,,5,3\n", "1-7:4 2-8:5 2-9:3", { format: "matrix" }],
  ["1 0.5 0\n0.5 1 0\n0 0 1\n", "0-0:1 0-1:0.5 1-1:1 2-2:1"],
  ["My graph\n1 2 3\n2 3\n", "1-2 1-3 2-3", { format: "adjlist" }],
  ["hub 1 2\n1 2\n", "hub-1 hub-2 1-2", { format: "adjlist" }],
  ["student,class\n1,art\n2,art\n", "1-art 2-art"],
  ['"","X","who","whom"\n"1",1,"a","b"\n"2",2,"b","c"\n', "a-b b-c"],
  ["...1,who,whom\n1,7,8\n2,8,9\n", "7-8 8-9"],
  ["id,ego,alter\n1,a,b\n2,b,c\n", "a-b b-c"],
  ["id,friend,weight\n1,2,3\n2,3,1\n", "1-2:3 2-3:1"],
  ["uid,iid,rating\n1,1,4\n", "u:1-i:1:4"],
  ["user_id,place_id,rating\n1,1,4\n", "user:1-place:1:4"],
  ["user_id,trustee_id,rating\n1,2,4\n2,3,1\n", "1-2:4 2-3:1"],
  [BARE_RATINGS, "1-1:3 1-2:5", { bipartite: false }],
  ["% bip unweighted unsigned\n1 1\n", "source:1-target:1"],
  ['"#node1","node2"\n"a","b"\n', "a-b"],
  ["stringId_A\tstringId_B\tpreferredName_A\tpreferredName_B\na\tb\tx\ty\n", "a-b"],
  ["#x.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n0 1 2\n1 2 3\n", "0-1 0-2 1-2 1-3"],
  [
    "0704.0001 0704.0002\n0704.0003 0704.0004\n0704.0005 0704.0006\n",
    "0704.0001-0704.0002 0704.0003-0704.0004 0704.0005-0704.0006",
  ],
  ["<urn:a> <urn:b>\n", "<urn:a>-<urn:b>"],
  ["source,target,note\na,b,x\nb,c\n", "a-b b-c"],
  ["a;b;1.234\nb;c;12\n", "a-b:1234 b-c:12", { decimal: "," }],
  ["from,to\na,b\n", "a-b"],
  ["node_1,node_2\n0,1\n", "0-1"],
  ["u v\n0 1\n1 2\n", "0-1 1-2"],
  ["node1,node2\nnode3,node4\n", "node1-node2 node3-node4"],
  ["start end\nend middle\n", "start-end end-middle"],
  ["user item\nitem shop\n", "user-item item-shop"],
  ['"Ann","Bo"\n"Bo","Le Havre"\n', "Ann-Bo Bo-Le Havre"],
  ["My network\n1 2 5\n2 3 4\n", "1-2:5 2-3:4"],
  [" source target\n0 a b\n1 b c\n", "a-b b-c"],
  ["BRCA1 BRCA2\nTP53 MDM2\n", "BRCA1-BRCA2 TP53-MDM2"],
  ["x v\na b\n", "x-v a-b"],
  ["start,end,node1,node2\n9:00,9:05,a,b\n", "a-b"],
  ["date,candidate,voter,weight\n2020-01-01,a,b,2\n", "a-b:2"],
  ["hub 1\n1 2\n", "hub-1 1-2"],
  ["My small network\n1 2\n2 3\n", "1-2 2-3"],
  ["# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n", "1-2 2-3"],
  ["Le Havre\tNew York\nNew York\tParis\n", "Le Havre-New York New York-Paris"],
  ["Le Havre,New York\nNew York,San Jose\n", "Le Havre-New York New York-San Jose"],
  ["sp|P1|A sp|P2|B\nsp|P2|B sp|P3|C\n", "sp|P1|A-sp|P2|B sp|P2|B-sp|P3|C"],
  ["a b\nb c,d\nc,d e\ne f\ng h\n", "a-b b-c,d c,d-e e-f g-h"],
  ["a b {}\nb c {'weight': 3}\n", "a-b:1 b-c:3"],
  ["a b {}\nb c {}\n", "a-b b-c"],
  ["a b {'n': 4}\n", "a-b:4", { weight: "n" }],
  ["source,target,year\na,b,1999\n", "a-b"],
  ["user_id,friend_id\n1,2\n2,1\n", "1-2"],
  ["% asym unweighted\n1 2 1 1082040961\n2 1 1 1082040962\n", "1>2 2>1"],
  ["Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"],
  ["a b 2\nb c\n", "a-b:2 b-c:1", { weighted: true }],
  ["a b\nb c 2\n", "a-b:1 b-c:2", { weighted: true }],
  ["a b -1\nb c knows\n", "a-b b-c", { weighted: false }],
  ["1 2 1082040961\n", "1-2:1082040961", { weighted: true }],
  ["#a,#b\n#b,c\n", "#a-#b #b-c", { comments: false }],
  ["from,to\na,b\n", "from-to a-b", { header: false }],
  ["Ann,Bo\nCy,Di\n", "Cy-Di", { header: true }],
  ["x,p,q,r\n1,a,b,3\n", "b-a:3", { source: "Q", target: "p", weight: "4" }],
  ["a knows b\n", "a-b", { source: "1", target: "3" }],
  ['a,b,"1,234"\nb,c,"1,234.5"\n', "a-b:1234 b-c:1234.5"],
  ["a;b;1.234,5\n", "a-b:1234.5"],
  ["a b\tc\n", "a b-c", { delimiter: "\\t" }],
  ["1 2 3 4\n2 1\n3 1\n4 1 2\n", "1-2 1-3 1-4 4-2"],
  ["a: b, c\nb: c\n", "a-b a-c b-c"],
  ["a b c\nb c d\n", "a-b a-c b-c b-d", { format: "adjlist" }],
  ["0 1 1\n1 0 0\n1 0 0\n", "0-1 0-2"],
  [",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0\n", "0-1 0-2"],
  ["0,1,2\n0,1,1\n1,0,0\n1,0,0\n", "0-1 0-2"],
  [",a,b\na,0,1\nb,0,0\n", "a>b"],
  [",x,y,z\nann,1,0,1\nbo,0,1,0\n", "ann-x ann-z bo-y"],
  ["0 1 2\n1 2 3\n2 0 1\n", "0-1:2 1-2:3 2-0:1"],
];
for (const [text, edges, options] of READ) {
  test(`${JSON.stringify(text)} ${JSON.stringify(options ?? {})} is ${edges}`, () => assertReads(text, edges, options));
}

const REFUSED = [
  [
    "Pessoa,Amigo\nana,bia\nbia,caio\ncaio,ana\nana,davi\n",
    /line 1: .*may be the columns' names.*--header.*--no-header/,
  ],
  ["drug,target,source\nD1,G1,db\nD2,G1,db\n", /"source" may only say where.*--source drug --target target/],
  ["src_city,dst_city,src_user,dst_user\nx,y,a,b\nx,y,c,d\n", /several pairs/],
  ["buyer_id,lot_id\n1,2\n2,1\n", /--bipartite.*--no-bipartite/],
  ["ann\t1.5\nbo\t2\n", /column 2 holds fractions/],
  ["c,b,a,\n0,1.5,0,a\n2,0,1.5,b\n0,2,0,c\n", /a matrix whose rows are named in the last column/],
  [twelve((a, _, row) => `${row},${a},${row + 5}`), /line 1: column 1 counts the rows.*--source/],
  ["  (0, 1)\t4\n  (0, 2)\t5\n", /printed SciPy matrix/],
  ["```\na b c\nb c\n```\n", /line 1: .*Markdown code block/, { format: "adjlist" }],
  ['Here it is:\n\n```json\n{"links": []}\n```\n', /line 3: .*Markdown code block/],
  ["| from | to |\n|---|:--|\n| a | b |\n", /line 2: .*Markdown or printed table/],
  ["from to\n---- --\na b\n", /line 2: .*printed table/],
  ["  from to\n0 a b\n.. ... ...\n99 b c\n", /line 3: .*left out/],
  ["from,to\na,b\nb,c\nTotal,2\n", /line 4: .*totals/],
  ["from,to\na,b\nb,c\nSource: X, 2020\n", /line 4: .*"Source: X" looks like a note.*--no-comments/],
  ["a b\nb c\nSource: Wikipedia\nSource: OECD\n", /line 3: .*a note/],
  ["a,b\nb,c\n© Acme, 2020", /line 3: .*a note/],
  ["a b\nb c\n// more\n", /line 3: .*a note/],
  ["a b\n// more\nb c\nc d\n", /line 2: .*a note/],
  ["1,2\n2,3\nCollected by Ann, 3\nThanks, all\n", /line 3: .*a note/],
  [`${twelve((a, b) => `${a} ${b}`)}\nThe end\n`, /"The" looks like a note/],
  ["a,b\nb,c\n\nDrawn from the survey, spring\n", /line 4: .*a note/],
  ["a\tb\nb\tc\n\nUpdated:\tMay\n", /line 4: .*a note/],
  ["from,to,weight\na,b,1\nTotal,,1\n", /line 3: .*totals/],
  [",a,b,Total\na,0,1,1\nb,1,0,1\nTotal,1,1,2\n", /line 1: the column "Total" holds totals/],
  [",x,y\na,0,3\nb,1,2\nGrand Total,1,5\n", /line 4: .*totals/],
  ["Id,Label,size\na,A,1.5\nb,B,2\nTotal,,3.5\n", /line 4: .*totals/],
  ["0\t1,2\n1\t2\n2\t0,1\n", /line 1: "1,2" looks like a list/],
  ["1 2 3\n2 3\n3\nDrawn from the survey\n", /line 4: .*a note/, { format: "adjlist" }],
  ["a b c\nb c\nc d\nSource: the survey\n", /line 4: .*a note/, { format: "adjlist" }],
  ["a b # and c\n", /line 1: a comment.*--no-comments/, { format: "adjlist" }],
  ["0: [1, 2]\n1: [2]\n", /as Python or JavaScript prints it/],
  ["{'a': ['b']}", /as Python or JavaScript prints it/],
  ["nodedef>name VARCHAR,label VARCHAR\na,A\n", /GDF/],
  ["dl n=2\ndata:\n0 1\n1 0\n", /UCINET/],
  ["c roads\np sp 3 1\na 1 2 5\n", /DIMACS/],
  ["digraph { a -> b; b -> c }", /DOT/],
  ["a\u00a0b\nb c\n", /line 1: .*no-break/, { format: "adjlist" }],
  ["a knows b\nc likes d\n", /line 1: column 3 holds text.*--source/],
  [BARE_RATINGS, /line 1: .*ratings.*--bipartite.*--no-bipartite/],
  [`5 12\n${twelve((a, b) => `${a} ${b}`)}`, /line 1: .*numbers of nodes and edges.*--skip-lines/],
  ["Source,Target,Type\na,b,Directed\nb,c,Mixed\n", /line 3: .*"Mixed".*--directed/],
  ["source,target,year\nann,bob,1999\nbob,an", /line 3: .*cut short/],
  ["a;b;1.234\nb;c;12\n", /"1.234" can be read in two ways/],
  ["#x.py\n# GMT Mon\n# \n0 1\n1 {}\n", /line 5: .*multiline/],
  ["id,d0,d1\n1,0.5,0.25\n2,0.1,0.3\n", /an embedding/],
  ["a 0.5 0.2\nb -1.5 0.3\nc 0.1 0.7\n", /an embedding/],
  ["0.5\t0.2\n-1.5\t0.3\n0.1\t0.7\n", /an embedding/],
  ["<h1>Not Found</h1>", /web page/],
  ["<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>", /web page/],
  ["Not Found\n", /error message/],
  ["404: Not Found", /error message/],
  ["{\\rtf1\\ansi\na b}", /rich text/],
  ["(1, 2)\n(2, 3)\n", /Python tuples/],
  ["[(1, 2), (2, 3)]", /Python tuples/],
  ["a b 1\nb c 1\na b -1\n", /line 3: the weight "-1" is negative/],
  ["a b 1\nb c 1\na b NaN\n", /line 3: the weight "NaN"/],
  ["a b 1\nb c 1\na b heavy\n", /line 3: the weight "heavy"/],
  ["a b\nb c\na b heavy\n", /line 3: .*"heavy"/],
  ["a b heavy\nb c 1\na c 1\n", /line 1: the weight "heavy"/],
  ["a b 0x10\n", /line 1: the weight "0x10"/],
  ["a b 1e999\n", /line 1: the weight "1e999"/],
  ["1 2 1082040961\n3 4 1082155839\n", /Unix times.*--weighted.*--unweighted/],
  ["a b\nb c\nc", /line 3: this row ends before its target/],
  ["a,b\n,c\n", /line 2: the source .* is empty in this row: ,c/],
  ["\t2\n2\t3\n3\t1\n", /line 1: the source .* is empty/],
  [",a,b\na,0,1\nb,1,0\nTotal,1,1\n", /line 4: the row "Total" has no column/],
  [",a,b\na,0,1\nb,n/a,0\n", /line 3: the weight "n\/a"/],
  ["source target\n1 2 5\n2 3 4\n", /line 2: .*the header has 2/],
  ["a b NaN\nc d 1\n", /line 1: the weight "NaN"/],
  ["a b {'n': 1}\n", /no edge has the attribute "size"/, { weight: "size" }],
  ["a b 2\nb c", /line 2: this edge has no weight/],
  ["a b {'weight': 2}\nb c {'weight': 1", /line 2: .*never closed/],
  ['a,b\n"b\nb",c\n"c,d\n', /line 4: a quotation mark opens/],
  ["source,target,weight\na,b,1,5\n", /line 2: .*4 fields, but the header has 3/],
  ["Paris Lyon\nLe Havre Paris\n", /line 2: .*quotes/],
  ['a,b,"1,234"\n', /line 1: .*two ways.*--decimal/],
  ["a;b;1,5\nb;c;2.5\n", /line 2: .*decimal mark/],
  ["bo,#metoo\n#metoo,ann\n", /line 2: .*--no-comments/],
  ["by,me\nsource,target\na,b\n", /line 2: .*--skip-lines/],
  ["2 3\na 1 2 3\nb 1 2 3\n", /an embedding.*readEmbedding/],
  [",a,b,c,d\na,0,1,0,0\nb,1,0,0,0\n", /2 rows and 4 columns/],
  ["a b\n", /weights were asked for/, { weighted: true }],
  ["", /empty/],
  ["# nothing\n", /no edges/],
  ["<!DOCTYPE html><html>", /web page/],
  ["digraph G {\na -> b\n}", /DOT/],
];
for (const [text, message, options] of REFUSED) {
  test(`${JSON.stringify(text)} is refused with ${message}`, () => assertRefused(parseGraph(text, options), message));
}

test("a column that is not there is named, with those that are", () =>
  assertRefused(parseGraph("from,to\na,b\n", { weight: "size" }), /"size".*"from", "to"/, "INVALID_OPTION"));

test("a BOM, CRLF, quotes, a blank line and # inside ids change nothing", () =>
  assertReads(
    '\ufeffsource,target,weight\r\n"Le Havre",Paris,1e-3\r\n\r\nx#1,x#2,2',
    "Le Havre-Paris:0.001 x#1-x#2:2",
  ));

test("ids are returned as typed", async () => {
  const ids = ["007", "7", "7.0", "9007199254740992", "9007199254740993", "__proto__", "NA", "서울"];
  const text = ids.map((id, at) => id + (at % 2 ? "\n" : " ")).join("");
  assert.deepEqual((await parseGraph(text)).ids, ids);
  assert.deepEqual((await parseGraph("1 4000000000")).ids, ["1", "4000000000"]);
});

test("ids that look alike are pointed out", async () => {
  assert.match(describeGraph(await parseGraph("1,2.0\n2,3.0\n")).notes.join(), /"2.0" and "2" look alike/);
  assert.match(describeGraph(await parseGraph("\u00e9 a\ne\u0301 a\n")).notes.join(), /look alike/);
});

test("a table that may have been meant another way gets a note", async () => {
  for (const [text, note] of [
    ["1 1e+05\n100000 2\n", /"1e\+05" and "100000" look alike/],
    ["from,to\na,NA\n", /"NA" .*missing/],
    ["from,to\n1.23457E+17,b\n", /rounded/],
    ["0,1\n7,8\n", /Line 1.*as an edge.*header: true/],
  ]) {
    assert.match(describeGraph(await parseGraph(text)).notes.join(), note);
  }
});

test("a table of things and their classes or titles is no edge list", async () => {
  for (const text of ["paper_id,class\n1,0\n2,1\n", "movieId,title,genres\n1,Heat,Crime\n2,Ran,War\n"]) {
    const { format, nodes, edges } = describeGraph(await parseGraph(text));
    assert.deepEqual([format, nodes, edges], ["nodes", 2, 0]);
  }
});

test("a matrix is one even if its nodes are named as the columns of an edge list are", async () => {
  const ring = Array.from({ length: 12 }, (_, row) => Array.from({ length: 12 }, (_, at) => +(at === (row + 1) % 12)));
  for (const names of [ring.map((_, at) => `V${at + 1}`), ["Count", ..."bcdefghijkl"]]) {
    const graph = await parseGraph([names, ...ring].join("\n"));
    assert.deepEqual([graph.ids, graph.sources.length], [names, 12]);
  }
});

test("a zero weight drops the edge, keeps the node and is counted", async () => {
  const { nodes, isolated, components, droppedZeroWeights } = describeGraph(await assertReads("a b 0\nb c 2", "b-c:2"));
  assert.deepEqual([nodes, isolated, components, droppedZeroWeights], [3, 1, 2, 1]);
});

test("repeats add up in one direction, but not across the two", async () => {
  await assertReads("a b 2\nb a 2", "a-b:2");
  await assertReads("a b 2\nb a 3", "a>b:2 b>a:3", { directed: true });
  await assertReads("a b 2\na b 3", "a-b:5");
  const { mergedRepeats, mergedSelfLoops, selfLoops } = describeGraph(
    await assertReads("a b\na b\na a\na a", "a-b a-a"),
  );
  assert.deepEqual([mergedRepeats, mergedSelfLoops, selfLoops], [2, 1, 1]);
});

test("where a header cannot be told, the summary says what was assumed and how to override it", async () => {
  assert.match(describeGraph(await parseGraph("Ann,Bo\nCy,Di\n")).notes.join(), /Line 1.*as an edge.*header: true/);
  assert.match(describeGraph(await parseGraph("p,q\n1,2\n")).notes.join(), /Line 1.*as a header.*header: false/);
});

test("user 1 is not movie 1", async () => {
  const ratings = "userId,movieId,rating,timestamp\n1,1,4,964982703\n1,2,5,964982931\n";
  const graph = await assertReads(ratings, "user:1-movie:1:4 user:1-movie:2:5");
  assert.deepEqual(graph.types, ["user", "movie", "movie"]);
  assert.deepEqual(describeGraph(graph).types, { user: 1, movie: 2 });
  assert.equal(describeGraph(graph).columns.weight, "rating");
  await assertReads(ratings, "1-1:4 1-2:5", { bipartite: false });
  await assertReads("% bip unweighted\n1 1\n1 2\n", "source:1-target:1 source:1-target:2");
  assert.deepEqual((await assertReads("u1 i1\n", "u1-i1", { bipartite: true })).types, ["source", "target"]);
  assert.equal(edgesOf(Graph.fromEdges([[1, 1]], { bipartite: true })), "source:1-target:1");

  const titled = await parseGraph(ratings, { nodes: new Blob(["movieId,title\n2,Heat\n3,Ran\n"]) });
  assert.deepEqual(titled.ids, ["movie:2", "movie:3", "user:1", "movie:1"]);
  assert.deepEqual(titled.types, ["movie", "movie", "user", "movie"]);
});

test("whatever Papa Parse writes is read as the same graph, however the bytes arrive", async () => {
  const unit = fc.constantFrom(...'ab1 ,;"\n\r\t#é😀');
  const id = fc.string({ unit, minLength: 1, maxLength: 5 });
  const edges = fc.array(fc.tuple(id, id, fc.double({ min: 1e-30, max: 1e30, noNaN: true })), { minLength: 1 });
  const [delimiters, newlines] = [fc.constantFrom(",", ";", "\t"), fc.constantFrom("\n", "\r\n")];
  const property = fc.asyncProperty(
    edges,
    delimiters,
    newlines,
    fc.integer({ min: 1, max: 99 }),
    async (data, delimiter, newline, size) => {
      const quotes = (value) => /[#\t]/.test(value);
      const text = Papa.unparse({ fields: ["source", "target", "weight"], data }, { delimiter, newline, quotes });
      const graph = await readGraph(inPieces(Buffer.from(text), size));
      assert.equal(edgesOf(graph), edgesOf(Graph.fromEdges(data)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("rows, quotations and line numbers survive the joins between pieces", async () => {
  const data = Array.from({ length: 30_000 }, (_, at) => [`é"\r\n${at % 977}`, `${at % 1009}`, at + 0.5]);
  const text = Papa.unparse({ fields: ["from", "to", "weight"], data });
  assert.equal(edgesOf(await readGraph(inPieces(Buffer.from(text), 61))), edgesOf(Graph.fromEdges(data)));
  await assertRefused(parseGraph(`${text}\r\na,b,x`), /line 60002: the weight "x"/);
});
