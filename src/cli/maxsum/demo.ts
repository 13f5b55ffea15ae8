import type { SumsStudy } from "../../maxsum/node/index.js";
import type { DemoSection } from "../demo-section.js";
import { formatStudy, writeStudy } from "./study.js";

export async function maxsumDemo(outDir: string): Promise<DemoSection & { study: SumsStudy }> {
  const study = await writeStudy(outDir);
  const { runs, fits, files } = study;
  return { text: formatStudy(study), data: { runs, fits }, files, study };
}
