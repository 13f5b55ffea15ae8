/** `small-packages.ts [FOLDER]`: packs two libraries from dist/ as archives of their own, with no dependencies. */
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

interface Library {
  /** Its folder in dist/, and its entry point in the whole package. */
  name: string;
  description: string;
  example: string;
}

const LIBRARIES: Library[] = [
  {
    name: "bdd",
    description: "Binary decision diagrams: exact counting, sampling and reordering, with DIMACS, BuDDy and CUDD files",
    example: `import { Manager } from "abax-bdd";

console.log(new Manager().parse("a & b | c").count()); // 5n`,
  },
  {
    name: "mancala",
    description: "Mancala rules, an engine and a solver",
    example: `import { makeRules, startPosition } from "abax-mancala";

console.log(startPosition(makeRules()));`,
  },
];

const { version, license, type, engines, exports } = JSON.parse(readFileSync("package.json", "utf8")) as {
  exports: Record<string, unknown>;
} & Record<string, unknown>;

/** These need a package, so the small archives do not offer them. */
const LEFT_OUT = ["./bdd/fault-trees"];

/** abax/bdd becomes abax-bdd, and abax/bdd/models becomes abax-bdd/models. */
function exportsOf({ name }: Library): Record<string, unknown> {
  const prefix = `./${name}`;
  const own = Object.entries(exports)
    .filter(([path]) => path === prefix || path.startsWith(`${prefix}/`))
    .filter(([path]) => !LEFT_OUT.includes(path));
  return Object.fromEntries(own.map(([path, target]) => [`.${path.slice(prefix.length)}`, target]));
}

function readmeOf(library: Library): string {
  const { name, description, example } = library;
  const entryPoints = Object.keys(exportsOf(library)).map((path) => `\`abax-${name}${path.slice(1)}\``);
  return `# abax-${name}

${description}. It has types and no dependencies.

\`\`\`js
${example}
\`\`\`

Entry points: ${entryPoints.join(", ")}.

This is the library \`abax/${name}\` of Abax. Its manual starts at \`docs/${name}.md\` in the \`abax\` package.
`;
}

function pack(library: Library, destination: string): void {
  const { name, description } = library;
  const folder = mkdtempSync(join(tmpdir(), "abax-pack-"));
  try {
    // Whole folders are copied, since worker threads and exported entrants load files that no import names.
    for (const path of [`dist/${name}`, "dist/common", "LICENSE"])
      cpSync(path, join(folder, path), { recursive: true });
    const manifest = {
      name: `abax-${name}`,
      version,
      description,
      license,
      type,
      engines,
      exports: { ...exportsOf(library), "./package.json": "./package.json" },
    };
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    writeFileSync(join(folder, "README.md"), readmeOf(library));
    const env = { ...process.env, npm_config_pack_destination: destination };
    const archive = execSync("npm pack --silent", { cwd: folder, env, encoding: "utf8" }).trim();
    console.log(`Wrote ${join(destination, archive)}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const destination = resolve(process.argv[2] ?? ".");
mkdirSync(destination, { recursive: true });
for (const library of LIBRARIES) pack(library, destination);
