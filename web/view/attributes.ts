/** An option `walkLength` is the attribute `walk-length`. The schemas say which there are, and of what kind. */
import {
  describeOptions,
  describeReadOptions,
  type EmbedOptions,
  type OptionDescription,
  type Wording,
} from "../index.js";
import { nodeTableSchema, readLabelsSchema } from "../options/files.js";
import { runEntries } from "../options/run.js";
import { listOptions } from "../options/schema.js";
import { parseValue, spelled, spellingIn, spellingsOf } from "../options/text.js";
import { displaySchema } from "../options/view.js";

const TRAINING = describeOptions()[0].choices!.flatMap((method) => describeOptions({ method } as EmbedOptions));

/** The options of each stage of the element's work. Functions and signals cannot be written as attributes. */
const OPTIONS = {
  reading: describeReadOptions().filter(({ name }) => !TRAINING.some((option) => option.name === name)),
  training: TRAINING.filter(({ kind }) => kind !== "custom"),
  display: listOptions(displaySchema),
};

export type Stage = keyof typeof OPTIONS;

/** An unknown attribute is no error in HTML, so `walkLength`, which it reads as `walklength`, must work too. */
const attributesFor = (option: OptionDescription) => [...spellingsOf(option), option.name.toLowerCase()];

export const attributesOf = (stage: Stage) => OPTIONS[stage].flatMap(attributesFor);

const STAGES = Object.keys(OPTIONS) as Stage[];
export const stageOf = (option: string) => STAGES.find((stage) => OPTIONS[stage].some(({ name }) => name === option));
export const optionNamed = (attribute: string) =>
  STAGES.flatMap((stage) => OPTIONS[stage]).find((option) => attributesFor(option).includes(attribute))?.name;

/** Whether any method takes `option`. */
export const isTrainingOption = (option: string) => TRAINING.some(({ name }) => name === option);

/** The options of `stage` that `element` has attributes for, unchecked. */
export function optionsOfElement(element: Element, stage: Stage): Record<string, unknown> {
  const given = OPTIONS[stage].flatMap((option) => {
    const attribute = attributesFor(option).find((name) => element.hasAttribute(name));
    return attribute ? [[option.name, parseValue(option, element.getAttribute(attribute)!)]] : [];
  });
  return Object.fromEntries(given);
}

/** The options of the other two tables are attributes such as `nodes-delimiter` and `labels-header`. */
const TABLES = { nodeOptions: nodeTableSchema, labelOptions: readLabelsSchema };
type Table = keyof typeof TABLES;
const ownOptions = (table: Table) => listOptions(TABLES[table]).filter(({ name }) => !(name in runEntries));

export const tableAttributesOf = (table: Table) => ownOptions(table).map(({ name }) => spellingIn(table, name));

export function tableOptionsOfElement(element: Element, table: Table): Record<string, unknown> {
  const given = ownOptions(table).flatMap((option) => {
    const text = element.getAttribute(spellingIn(table, option.name));
    return text === null ? [] : [[option.name, parseValue(option, text)]];
  });
  return Object.fromEntries(given);
}

export const asAttributes: Wording = (options) =>
  `set ${spelled(options)
    .map(([name, value]) => `${name}="${value ?? "…"}"`)
    .join(" ")}`;
