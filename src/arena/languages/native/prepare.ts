/** Prepares C and C++ entrants, which are linked with native-host.c and the game's adapter. */
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../common/errors.js";
import { findAdapterFiles, NATIVE_STARTERS } from "../../../games/node/internal.js";
import { hostPath } from "../../process/built-paths.js";
import { findProgram } from "../../process/find-program.js";
import { build } from "../build.js";
import type { Language, Preparation, Toolbox, Sources } from "../language.js";

export const C: Language = { endings: [".c"], need: "cc", starters: NATIVE_STARTERS, prepare };
export const CPP: Language = { ...C, endings: [".cpp", ".cc"], mistakenEndings: [".cxx"], need: "c++" };

const COMPILERS = {
  c: { title: "C", names: ["gcc", "cc", "clang"], debianPackages: "gcc libc6-dev" },
  cpp: { title: "C++", names: ["g++", "c++", "clang++"], debianPackages: "g++" },
};
/** No file of an entrant's starts with a dot. Windows needs the ending. */
const PROGRAM = ".abax/entrant.exe";

async function prepare({ main, files, game, kind }: Sources, toolbox: Toolbox): Promise<Preparation> {
  const { title, names, debianPackages } = COMPILERS[kind as keyof typeof COMPILERS];
  const unusable = (reason: string): InputError =>
    new InputError(
      `${title} entrants need a compiler, but ${reason}. ` +
        `Install one with \`apt install ${debianPackages}\` or \`xcode-select --install\``,
    );
  const compiler = names.map((name) => findProgram(name)).find((path) => path !== undefined);
  if (!compiler) throw unusable(`none of ${names.join(", ")} was found`);

  const reads = pathsThatCompilerReads(compiler);
  const { libraryName, family } = findAdapterFiles(game);
  const ours = [
    libraryName,
    hostPath(`${family}-adapter.h`),
    hostPath(`${family}-adapter.c`),
    hostPath("native-host.c"),
  ];
  const builder = [process.execPath, hostPath("native-builder.mjs"), compiler, kind];
  const built = await build({ files, reads, argv: (folder) => [...builder, folder, main, ...ours] }, toolbox);
  if ("failure" in built) throw unusable(`${compiler} does not work (${built.failure})`);
  if ("problem" in built) return built;
  return {
    files: () => new Map([...files, [PROGRAM, built.product]]),
    argv: ({ pathOf }) => [pathOf(PROGRAM)],
    reads,
    hosted: true,
    linkedWithHost: true,
  };
}

/** The folder above these may be a home, so it stays hidden. */
function pathsThatCompilerReads(compiler: string): string[] {
  const prefix = dirname(dirname(realpathSync(compiler)));
  const folders = ["bin", "include", "lib", "lib64", "libexec"].map((folder) => join(prefix, folder));
  // A link to the compiler from one of those folders is already there, and cannot be mounted over.
  const isShown = ["/usr", "/bin", "/opt", ...folders].some((folder) => compiler.startsWith(`${folder}/`));
  return isShown ? folders : [...folders, compiler];
}
