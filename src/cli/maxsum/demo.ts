import type { DemoSection } from "../demo-section.js";
import { formatRuns } from "./measure.js";
import { runStudy, type Study } from "./study.js";

export async function maxsumDemo(outDir: string): Promise<DemoSection & { study: Study }> {
  const study = await runStudy(outDir);
  const { runs, fits, files } = study;
  return { text: formatRuns(runs), data: { runs, fits }, files, study };
}
