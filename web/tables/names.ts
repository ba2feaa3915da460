/** What the names in a header mean. Every word that the plan knows is here. */

const PEOPLE = "user uid customer reader listener viewer reviewer member student author actor person employee patient";
const THINGS = `movie film item product book isbn asin song track artist album playlist business game anime paper article
  course event tag repo recipe drug disease gene protein compound pathway term document company organization venue topic
  order invoice basket session post video project skill group school place store restaurant`;
const NODES = `node vertex id name key character word entity symbol account team player city country airport station
  page string participant .*interactor`;
/** `WEIGHTS` and `LABELS` are in order of precedence. */
export const WEIGHTS = `weight weights edgeweight gewicht poids peso combinedscore rating score value count strength
  frequency freq similarity w n`.split(/\s+/);
export const LABELS = `class classes label labels term category categories group community cluster club
  type y target`.split(/\s+/);

const oneOf = (list: string, suffix = "") => new RegExp(`^(${list.replace(/\s+/g, "|")})${suffix}$`);
const MEANINGS = {
  person: oneOf(PEOPLE, "(id|name|title)?"),
  thing: oneOf(THINGS, "(id|name|title)?"),
  noun: oneOf(`${PEOPLE} ${THINGS} ${NODES}`, "(id|name|title)?"),
  /** A node of the same kind as the one beside it. */
  peer: /friend|follow|trust|peer|other|neighbo|partner|manager|parent|reference|winner|rate[dr]|e[ed](id)?$/,
  id: oneOf("id key (node|vertex)s?(id|name)?"),
  index: oneOf(" unnamed\\d+ index rowid rownumber edge edgeid linkid no"),
  /** What pandas, R, Spark and others call a column that has no name. */
  placeholder: oneOf(" (v|x|c|col|column|field|var)?\\d+"),
  label: oneOf(LABELS.join(" ")),
  weight: oneOf(`${WEIGHTS.join(" ")} .*weight.* .*rating(?!id).* .*((?<!ac)count|score|frequency)`),
  /** Times and quantities, which are never nodes. */
  measure: oneOf(`(time|date).* .*(time|stamp|(?<!candi)date|year|month|price|amount|duration) t ts day week age port
    sign layer dist(ance)? cost length quantity size degree lat(itude)? lo?ng? longitude`),
  /** What describes a node or an edge, and is seldom a node itself. */
  description: oneOf(`.*(type|labels?|description) class category kind role relation(ship)? predicate interaction
    notes? comments? colou?r`),
  total: oneOf("(grand)?totals? sum all average mean count"),
};
export type Meaning = keyof typeof MEANINGS;

/** The words for an edge's two ends, least ambiguous first. In the last row, words pair only by position. */
const ENDS: [ambiguity: number, sources: string, targets: string][] = [
  [0, "source src quelle fuente fonte", "target tgt trg dst dest destination ziel cible alvo"],
  [1, "from origin orig sender caller citing parent follower", "to receiver recipient callee cited child followee"],
  [1, "regulator tf bait ego von origen origem origine", "prey alter nach destino destinazione"],
  [2, "start head subject prev row row ^u$ ^i$", "end tail object curr col column ^v$ ^j$"],
];
const END_WORDS = [1, 2].map((side) =>
  ENDS.flatMap((entry) =>
    `${entry[side]}`.split(" ").map((word, at) => ({ word: RegExp(`^${word}|${word}$`), ambiguity: entry[0], at })),
  ),
);

/** In lower case, without punctuation or a type, so that `Node_ID`, `node id` and `node_id:token` are the same. */
export function normalizeName(name: string): string {
  const untyped = name.slice(0, 100).replace(/:(token|float|double|int|long|string)$|(?<=[:_]ID)\(.*\)$/, "");
  return untyped.toLowerCase().replace(/[\s_.:#~-]/g, "");
}

export const means = (key: string, meaning: Meaning) => MEANINGS[meaning].test(key);

/** The ways to read `key` as the name of a source (side 0) or target: `ambiguity`, and the `rest` of the name. */
export function asEnd(key: string, side: number): { rest: string; ambiguity: number }[] {
  const found = END_WORDS[side].flatMap(({ word, ambiguity, at }) => {
    const rest = key.replace(word, "");
    const isGeneric = /^(node|vertex|n)?(id|name)?$/.test(rest);
    return rest === key
      ? []
      : {
          rest: ambiguity < 2 ? rest : `${at}#${rest}`,
          ambiguity: ambiguity + (rest === "" ? 0 : isGeneric ? 0.25 : 1.5),
        };
  });
  const [, stem, end] = (side ? /^(\D{2,}?)[2b](|id|name)$/ : /^(\D{2,}?)[1a](|id|name)$/).exec(key) ?? [];
  if (stem) found.push({ rest: `${end}#${stem}`, ambiguity: means(stem, "noun") ? 1 : 3 });
  const isOther = (rest: string) => (["measure", "weight", "description"] as const).some((it) => means(rest, it));
  return found.filter(({ rest }) => !isOther(rest.replace(/.*#|^n$/g, "")));
}

/** Whether a column or attribute is named like labels. A single letter, such as y, is as likely to be a coordinate. */
export const isLabelName = (key: string) => key.length > 1 && means(key, "label");

/** The one of `names` that is most likely to hold the nodes' classes. */
export function labelNameAmong(names: readonly string[]): string | undefined {
  return LABELS.filter(isLabelName)
    .flatMap((key) => names.find((name) => normalizeName(name) === key) ?? [])
    .at(0);
}
