import { meanF1 } from "../../benchmarks/support/f1.js";

/** scikit-learn's four F1 figures, each as the mean over seeds 1 to `seeds`. */
export async function score(t, name, options, seeds) {
  const means = await meanF1(process.env.DATA_DIR, name, options, seeds);
  t.diagnostic(`${name}: ${means.map((mean) => mean.toFixed(3)).join(" ")}`);
  return means;
}
