import * as v from "valibot";
import { secondsFor } from "../../runtime/cost.js";
import { edgeListOf } from "../../runtime/inputs.js";
import { walkTrainingSchema } from "../options/training.js";
import { metapathEntries } from "../options/walks.js";
import { defineMethod } from "./method.js";
import { skipGramOptions, withGraphDefaults } from "./skip-gram.js";
import { train } from "./training.js";

const schema = v.strictObject({ ...metapathEntries, ...walkTrainingSchema.entries });

function metapathMethod(typedNegatives: boolean) {
  return defineMethod({
    schema,
    async train(method, graph, resolved, given) {
      const { planMetapaths, typesOf, UNTYPED } = await import("./metapaths.js");
      const { names, ...metapaths } = await planMetapaths(method, graph, resolved.metapaths, resolved.signal);
      const types = typesOf(graph, resolved.metapaths);
      const options = { ...(await withGraphDefaults(method, graph, resolved, given)), metapaths: types && names };
      const { walkLength, walksPerNode } = options;
      return train(
        {
          method,
          nodes: { ids: graph.ids, types },
          job: {
            name: "metapath2vec",
            args: [
              edgeListOf(graph),
              metapaths,
              typedNegatives,
              { walkLength, walksPerNode },
              skipGramOptions(options),
            ],
            seconds: secondsFor.skipGram(metapaths.starts.nodes.length * walksPerNode * walkLength, options),
          },
          warnings: () => (types ? [] : [`${UNTYPED}. Without types, this is DeepWalk.`]),
        },
        options,
      );
    },
  });
}

export const metapath2vec = metapathMethod(false);
export const metapath2vecPlusPlus = metapathMethod(true);
