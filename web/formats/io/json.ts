/** JSON read in pieces. Unlike `JSON.parse`, it does not block a page, reports lines and keeps long integers. */
import { getManyValues, none } from "stream-chain/defs.js";
import { Assembler } from "stream-json/core/assembler.js";
import { type Token, jsonParser as tokenizer } from "stream-json/core/parser.js";
import { messageOf } from "../../base/errors.js";
import { InputError, overLimit } from "../../base/input-error.js";
import { LIMITS } from "../../base/limits.js";
import type { Coroutine } from "../../base/scheduler.js";
import type { TextParser } from "../../base/text-parser.js";
import { exactNumber } from "./exact-number.js";

/** `finish` makes the result from the parsed value. With `onValue`, the text may hold any number of values. */
export function jsonParser<T>(
  finish: (value: unknown) => Coroutine<T>,
  onValue?: (value: unknown, line: number) => void,
): TextParser<T> {
  const tokenize = tokenizer({ streamValues: false, jsonStreaming: true, maxDepth: Infinity });
  const assembler = new Assembler();
  let [line, values, sinceToken] = [1, 0, 0];

  function tokensOf(text: string): Token[] {
    try {
      const tokens = tokenize(text);
      return tokens === none ? [] : getManyValues(tokens);
    } catch (error) {
      const hint = /\b(NaN|Infinity)\b/.test(text) ? ". JSON has no NaN or Infinity: write null" : "";
      throw new InputError(`this is not valid JSON: ${messageOf(error).replace(/^Parser.*?: /, "")}${hint}`);
    }
  }

  function take(token: Token): void {
    if (assembler.done && values > 0)
      throw new InputError("more text follows the end of the JSON value. Put several values in one array");
    if (token.name === "numberValue" && typeof exactNumber(token.value) === "string")
      assembler.stringValue(token.value);
    else assembler.consume(token);
    const isValue = token.name !== "keyValue" && token.name !== "endObject" && token.name !== "endArray";
    if (isValue && ++values > LIMITS.jsonValues) throw overLimit("the number of values", LIMITS.jsonValues);
    if (assembler.depth > LIMITS.nesting) throw overLimit("the depth of nesting", LIMITS.nesting);
    sinceToken = 0;
    if (!onValue || !assembler.done) return;
    values = 0;
    onValue(assembler.current, line);
  }

  return {
    line: () => line,
    write(piece) {
      sinceToken += piece.length;
      if (sinceToken > LIMITS.lineLength) throw overLimit("the length of this value", LIMITS.lineLength);
      for (let start = 0, end = 0; start < piece.length; start = end) {
        end = piece.indexOf("\n", start) + 1 || piece.length;
        tokensOf(piece.slice(start, end)).forEach(take);
        if (piece[end - 1] === "\n") line++;
      }
    },
    end() {
      if (onValue) tokensOf("\n").forEach(take);
      if (!assembler.done || (values === 0 && !onValue)) throw new InputError("the JSON is cut short");
      line = 0;
      return finish(assembler.current);
    },
  };
}
