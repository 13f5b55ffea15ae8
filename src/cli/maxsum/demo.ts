import type { DemoSection } from "../demo-section.js";
import { formatRuns } from "./measure.js";
import { ALL_ALGORITHMS, STUDY_SIZES } from "./settings.js";
import { runStudy } from "./study.js";

export async function maxsumDemo(outDir: string): Promise<DemoSection> {
  const { runs, files } = await runStudy(ALL_ALGORITHMS, STUDY_SIZES, outDir);
  return { text: formatRuns(runs), data: { runs }, files };
}
