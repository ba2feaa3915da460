/** What the names in a header mean. Every word that the plan knows is here. */

/** Matches a whole name that is one of `list`. */
const oneOf = (list: string) => new RegExp(`^(${list.replaceAll(" ", "|")})$`);

/** The two ends of an edge, from the surest words to those that also name other things. */
const ENDS = [
  ["source src quelle fuente fonte", "target tgt trg dst dest destination ziel cible alvo"],
  [
    "from origin sender caller citing parent follower regulator tf bait ego von origen origem origine",
    "to receiver recipient callee cited child followee followed prey alter nach destino destinazione",
  ],
  ["start head subject prev prev row row u i", "end tail object curr next col column v j"],
].map((sides) => sides.map((words) => words.split(" ")));

const PEOPLE = oneOf(
  "user uid customer reader listener viewer reviewer member student author actor person employee patient",
);
const THINGS = oneOf(
  "movie film item product book isbn asin song track artist album playlist business game anime paper article course " +
    "event tag repo recipe drug disease gene protein compound pathway term document company organization venue " +
    "topic order invoice basket session post video project skill",
);
const NODES = oneOf(
  "node n vertex id name key character word entity symbol account team player city country airport station page " +
    "string participant .*interactor",
);
/** In order of precedence. */
export const WEIGHTS =
  "weight weights edgeweight gewicht poids peso combinedscore rating score value count strength frequency freq w n".split(
    " ",
  );
/** In order of precedence. */
export const LABELS =
  "class classes label labels term category categories group community cluster club type y target".split(" ");

export const INDEX = oneOf(" unnamed\\d+ index rowid rownumber edge edgeid linkid no");
export const ID = oneOf("id key name (node|vertex)s?(id|name)?");
export const TOTAL = oneOf("(grand)?totals? sum all average mean count");
/** What pandas, R, Spark and others call a column that has no name. */
export const PLACEHOLDER = oneOf("(v|x|c|col|column|field|var)?\\d+");
/** Times and quantities, which are never nodes. */
export const MEASURE = oneOf(
  "(time|date).* .*(time|stamp|(?<!candi)date|year|month|price|amount|weight|score|(?<!ac)count|rating) t ts day week age port sign " +
    "layer dist(ance)? cost length duration quantity size lat(itude)? lo?ng? longitude",
);
/** What describes a node or an edge, and is seldom a node itself. */
export const DESCRIPTION = oneOf(
  ".*(type|label|description) class category kind role relation(ship)? predicate interaction notes? comments? colou?r",
);
/** A node of the same kind as the one beside it. */
export const PEER = /friend|follow|trust|peer|other|neighbo|contact|partner|manager|parent|rate[dr]|(ee|ed)$/;

/** In lower case, without punctuation or a type, so that `Node_ID`, `node id` and `node_id:token` are the same. */
export const plain = (name: string) =>
  name
    .slice(0, 100)
    .toLowerCase()
    .replace(/:(token|float|double|int|long|string)$|(?<=:(start_|end_)?id)\(.*\)$|[\s_.:#~-]/g, "");

/** `userid` and `username` are columns of users. */
export const stemOf = (key: string) => key.replace(/(?<=.)(id|name|title)$/, "");
export const isPerson = (key: string) => PEOPLE.test(stemOf(key)) || PEOPLE.test(key);
export const isThing = (key: string) => THINGS.test(stemOf(key));
export const isNoun = (key: string) => isPerson(key) || isThing(key) || NODES.test(stemOf(key));
export const endsInId = (name: string) => /([\s_.:-][iI]|[a-z]I)[dD]$/.test(name);

export interface EndNames {
  source: number;
  target: number;
  /** Under 1 for `source` and `target`, under 2 for `from` and `to` or `node1` and `node2`, and more if in doubt. */
  doubt: number;
}

/** The ways to read `key` as a word for an end, with the `rest` of the name beside it. */
function asEnd(key: string, side: number, keys: readonly string[]): { rest: string; doubt: number }[] {
  const found = ENDS.flatMap((sides, tier) =>
    sides[side].flatMap((word, at) => {
      const rest = key.startsWith(word) ? key.slice(word.length) : key.endsWith(word) && key.slice(0, -word.length);
      if (rest === false || (rest !== "" && word.length === 1)) return [];
      // The least sure words go only with their own partners.
      return {
        rest: tier < 2 ? rest : `${rest}#${at}`,
        doubt: tier + (rest === "" ? 0 : /^(node|vertex|n)?(id|name)?$/.test(rest) ? 0.25 : 1.5),
      };
    }),
  );
  const [, stem, end] = (side ? /^(\D{2,}?)[2b](|id|name)$/ : /^(\D{2,}?)[1a](|id|name)$/).exec(key) ?? [];
  // A series that runs on, as a matrix's names do, is no pair.
  if (stem && !keys.includes(`${stem}3${end}`)) found.push({ rest: `${stem}#${end}`, doubt: isNoun(stem) ? 1 : 3 });
  return found.filter(({ rest }) => [MEASURE, DESCRIPTION].every((words) => !words.test(rest.split("#")[0])));
}

/** The pairs of columns whose names differ only in a word for each end, the surest first. */
export function endNames(allKeys: readonly string[]): EndNames[] {
  const keys = allKeys.slice(0, 100);
  const [sources, targets] = [0, 1].map((side) =>
    keys.flatMap((key, at) => asEnd(key, side, keys).map((end) => ({ ...end, at }))),
  );
  const pairs = sources.flatMap((source) =>
    targets.flatMap((target) => {
      const isAlike = source.rest === target.rest;
      if (source.at === target.at || !(isAlike || [source, target].every(({ rest }) => !rest || isNoun(rest))))
        return [];
      return {
        source: source.at,
        target: target.at,
        doubt: Math.max(source.doubt, target.doubt) + (isAlike ? 0 : 0.5),
      };
    }),
  );
  return pairs.sort((a, b) => a.doubt - b.doubt);
}
