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

addEmbedAction(program);
addInfoCommand(program);
addWalksCommand(program);
addSimilarCommand(program);
addClassifyCommand(program);
addLinksCommand(program);
addClusterCommand(program);
addProjectCommand(program);
addPlotCommand(program);
addTuneCommand(program);
addGraphsCommand(program);
addUpdateCommand(program);

const words = process.argv.slice(2);
if (words.length === 0) program.help({ error: true });
const isEmbedding = words[0].startsWith("-");
if (!isEmbedding && words[0] !== "help" && !program.commands.some((command) => command.name() === words[0])) {
  program.error(`error: unknown command ${show(words[0])}. Name a graph with --input FILE, or see node2vec --help.`);
}
program.parseAsync(isEmbedding ? translateFlags(program, words) : words, { from: "user" }).catch((error) => {
  console.error(`error: ${error instanceof EmbeddingError ? errorInFlags(error) : messageOf(error)}`);
  process.exitCode = 1;
});
