/**
 * The source infers each options type from its schema, which editors show as a page of intersections with no help.
 * This writes the same types as plain interfaces: the compiler gives each option's type, and the schema its comment.
 */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { chooseMethod } from "../web/api/methods/registry.js";
import { listOptions, type OptionDescription, type OptionsSchema } from "../web/options/schema.js";
import { withSeparators } from "./markdown.js";

const LIST_ITEM = /\(typeof (\w+)\)\[number\]/;

/** An option's help, with what it requires of the other options. */
export function descriptionOf({ help, requires = {} }: OptionDescription): string {
  const needs = Object.entries(requires).map(([name, value]) =>
    value === null ? name : `${name}: ${JSON.stringify(value)}`,
  );
  return needs.length > 0 ? `${help} It applies only with \`${needs.join(", ")}\`.` : help;
}

function commentOf(option: OptionDescription): string {
  const limits = ["number", "integer", "list"].includes(option.kind)
    ? ` It must be ${withSeparators(option.expected)}.`
    : "";
  const tags = option.default === undefined ? [] : [`@default ${JSON.stringify(option.default)}`];
  return ["/**", ...[descriptionOf(option) + limits, ...tags].map((line) => ` * ${line}`), " */"].join("\n    ");
}

/** Writes the types of one alias's expansion, as they are named where the alias stands. */
class AliasWriter {
  constructor(
    readonly checker: ts.TypeChecker,
    readonly alias: ts.TypeAliasDeclaration,
    /** The interfaces written so far. The compiler has no name for them, and would spell them out. */
    readonly names: Map<ts.Type, string>,
  ) {}

  text(type: ts.Type): string {
    const name = this.names.get(type.getNonNullableType());
    return name ? `${name} | undefined` : this.checker.typeToString(type, this.alias, ts.TypeFormatFlags.NoTruncation);
  }

  interface(name: string, type: ts.Type, schema: OptionsSchema): string {
    const members = listOptions(schema).map((option) => {
      const property = type.getProperty(option.name)!;
      const isOptional = (property.flags & ts.SymbolFlags.Optional) !== 0;
      const comment = commentOf(isOptional ? option : { ...option, default: undefined });
      const value = this.text(this.checker.getTypeOfSymbol(property));
      return `    ${comment}\n    ${option.name}${isOptional ? "?" : ""}: ${value};\n`;
    });
    return `export interface ${name} {\n${members.join("")}}`;
  }

  /** The union of `embed`'s options, as an interface for each method, such as `EmbedHarpLineOptions`. */
  methods(union: ts.UnionType): string {
    const interfaces = union.types.map((type) => {
      const [method, base] = ["method", "base"].map((name) => {
        const property = type.getProperty(name);
        return property && (this.checker.getTypeOfSymbol(property).getNonNullableType() as ts.StringLiteralType).value;
      });
      const words = ["embed", method, base, "options"].join("-").replaceAll("+", "-plus").split("-");
      const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
      return { name, text: this.interface(name, type, chooseMethod("embed", { method, base }).schema) };
    });
    const alias = `export type ${this.alias.name.text} = ${interfaces.map(({ name }) => name).join(" | ")};`;
    return [alias, ...interfaces.map(({ text }) => text)].join("\n");
  }
}

/** The text to publish in place of each alias of `source` that is inferred from a value, by its name. */
export async function expandedAliases(checker: ts.TypeChecker, source: ts.SourceFile): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const names = new Map<ts.Type, string>();
  for (const alias of source.statements.filter(ts.isTypeAliasDeclaration)) {
    const [name, definition] = [alias.name.text, alias.type.getText()];
    const writer = new AliasWriter(checker, alias, names);
    const type = () => checker.getTypeAtLocation(alias);
    const schemaName = /^OptionsOf<typeof (\w+)>$/.exec(definition)?.[1];
    const listName = LIST_ITEM.exec(definition)?.[1];
    if (schemaName) {
      const schema = (await import(pathToFileURL(resolve(source.fileName)).href))[schemaName];
      texts.set(name, writer.interface(name, type(), schema));
      names.set(type(), name);
    } else if (name === "MethodOptions") {
      texts.set(name, writer.methods(type() as ts.UnionType));
    } else if (listName) {
      const list = checker.getTypeOfSymbol(checker.resolveName(listName, alias, ts.SymbolFlags.Value, false)!);
      const union = checker.getTypeArguments(list as ts.TypeReference).map((item) => writer.text(item));
      texts.set(name, `export type ${name} = ${definition.replace(LIST_ITEM, union.join(" | "))};`);
    }
  }
  return texts;
}
