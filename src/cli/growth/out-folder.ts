import { mkdir } from "node:fs/promises";
import { explainFileError } from "../files.js";

/** A bad folder should fail before the measuring, not after it. */
export async function makeOutFolder(outDir: string): Promise<void> {
  await mkdir(outDir || ".", { recursive: true }).catch((error: unknown) => {
    throw explainFileError(error, `write to ${outDir}`);
  });
}
