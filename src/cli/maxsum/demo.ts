import type { DemoSection } from "../demo-section.js";
import { formatStudy, runStudy, type Study } from "./study.js";

export async function maxsumDemo(outDir: string): Promise<DemoSection & { study: Study }> {
  const study = await runStudy(outDir);
  const { runs, fits, files } = study;
  return { text: formatStudy(study), data: { runs, fits }, files, study };
}
