/** Compiles each AssemblyScript kernel and embeds its bytes in a TypeScript module, so that loading is synchronous. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** One build of src/LIBRARY/kernel/, as listed in that folder's builds.json. It becomes src/LIBRARY/NAME.generated.ts. */
interface KernelBuild {
  name: string;
  entry: string;
  flags: string[];
}

const COMMON_FLAGS = ["-O3", "--noAssert", "--runtime", "stub", "--use", "abort="];

export async function buildKernels(): Promise<void> {
  for (const path of readdirSync("src", { recursive: true, encoding: "utf8" })) {
    if (basename(path) !== "kernel") continue;
    const folder = join("src", path);
    const builds = JSON.parse(readFileSync(join(folder, "builds.json"), "utf8")) as KernelBuild[];
    const header = `// Generated from kernel/ (${fingerprint(folder)}). Do not edit.\n`;
    for (const { name, entry, flags } of builds) {
      const target = join(dirname(folder), `${name}.generated.ts`);
      if (existsSync(target) && readFileSync(target, "utf8").startsWith(header)) continue;
      const bytes = await compile([join(folder, entry), ...flags]);
      writeFileSync(target, `${header}export const base64: string = "${Buffer.from(bytes).toString("base64")}";\n`);
    }
  }
}

function fingerprint(folder: string): string {
  const hash = createHash("sha256").update(COMMON_FLAGS.join(" "));
  hash.update(readFileSync("node_modules/assemblyscript/package.json"));
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (/\.(ts|json)$/.test(file)) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest("hex").slice(0, 16);
}

export async function compile(args: string[]): Promise<Uint8Array<ArrayBuffer>> {
  const { default: asc } = await import("assemblyscript/asc");
  const outputs: Uint8Array[] = [];
  const { error } = await asc.main([...COMMON_FLAGS, ...args, "--outFile", "kernel.wasm"], {
    stderr: process.stderr,
    writeFile: (_name, contents) => {
      if (typeof contents !== "string") outputs.push(contents);
    },
  });
  if (error) throw error;
  return new Uint8Array(outputs[0]);
}
