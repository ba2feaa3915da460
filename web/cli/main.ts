import { Command } from "commander";
import { version } from "../../package.json";
import { EmbeddingError, messageOf } from "../base/errors.js";
import { show } from "../base/messages.js";
import { addClassifyCommand } from "./commands/classify.js";
import { addClusterCommand } from "./commands/cluster.js";
import { addEmbedAction } from "./commands/embed.js";
import { addGraphsCommand } from "./commands/graphs.js";
import { addInfoCommand } from "./commands/info.js";
import { addLinksCommand } from "./commands/links.js";
import { addPlotCommand } from "./commands/plot.js";
import { addProjectCommand } from "./commands/project.js";
import { addSimilarCommand } from "./commands/similar.js";
import { addTuneCommand } from "./commands/tune.js";
import { addUpdateCommand } from "./commands/update.js";
import { addWalksCommand } from "./commands/walks.js";
import { translateFlags } from "./other-tools.js";
import { warmUp } from "./warm-up.js";
import { errorInFlags } from "./wording.js";

const program = new Command("node2vec")
  .description("Turn a graph's nodes into vectors: node2vec --input graph.edgelist --output graph.emb")
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .hook("preAction", warmUp);

const COMMANDS = new Map([
  ["info", addInfoCommand],
  ["walks", addWalksCommand],
  ["similar", addSimilarCommand],
  ["classify", addClassifyCommand],
  ["links", addLinksCommand],
  ["cluster", addClusterCommand],
  ["project", addProjectCommand],
  ["plot", addPlotCommand],
  ["tune", addTuneCommand],
  ["graphs", addGraphsCommand],
  ["update", addUpdateCommand],
]);

const words = process.argv.slice(2);
// Declaring every command's flags takes longer than some commands do, so only those that may be needed are declared.
const mayNeedHelp = words.length === 0 || words.some((word) => /^(help|--help|-h)$/.test(word));
addEmbedAction(program);
for (const [name, add] of COMMANDS) if (mayNeedHelp || words.includes(name)) add(program);
if (words.length === 0) program.help({ error: true });
const isEmbedding = words[0].startsWith("-");
if (!isEmbedding && words[0] !== "help" && !COMMANDS.has(words[0])) {
  program.error(`error: unknown command ${show(words[0])}. Name a graph with --input FILE, or see node2vec --help.`);
}
program.parseAsync(isEmbedding ? translateFlags(program, words) : words, { from: "user" }).catch((error) => {
  console.error(`error: ${error instanceof EmbeddingError ? errorInFlags(error) : messageOf(error)}`);
  process.exitCode = 1;
});
