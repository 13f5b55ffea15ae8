import { execFileSync } from "node:child_process";

/** The mode `-bbox` gives the place of each word. */
export function pdfText(bytes, mode = "-layout") {
  return execFileSync("pdftotext", [mode, "-", "-"], { input: bytes, encoding: "utf8" });
}

export const pdfPages = (bytes) => pdfText(bytes).split("\f").slice(0, -1);
