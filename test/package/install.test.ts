/** Installs the package outside the checkout, as a user would. The git route takes the last commit. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root, scratchFolder } from "../support/cli.js";
import { pages } from "../support/manual.js";
import { hasProgram, hasRequirement } from "../support/programs.js";
import { expectWholeBundle } from "./bundle.js";

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const libraries = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith(".json"))
  .map((path) => path.slice(2));

/** Git URLs are refused by default from npm 12 on. This makes the later versions of npm 11 refuse them too. */
const env = { ...process.env, npm_config_allow_git: "none" };
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
const readmeGitFlags = /^npm install (.*) git\+/m.exec(pages[0].text)[1].split(" ");
const hasClone =
  hasProgram("git", "git") && hasRequirement("this copy is not a git clone", () => existsSync(join(root, ".git")));

/** Installs into a new project, with these arguments of `npm install`. */
function install(...args) {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);
  return { project, abax: join(project, "node_modules/.bin/abax") };
}

function installPacked() {
  const folder = scratchFolder();
  run(root, "npm", "pack", "--pack-destination", folder);
  return install(join(folder, readdirSync(folder)[0]));
}

function installFromGit() {
  const commit = run(root, "git", "rev-parse", "HEAD").trim();
  return install(...readmeGitFlags, `git+${pathToFileURL(root).href.replace(/\/$/, "")}#${commit}`);
}

test.for([
  ["npm pack", installPacked],
  ["a git URL", installFromGit],
])("installed from %s, the command runs, and every library loads with its types", ([, installAbax], { skip }) => {
  skip(installAbax === installFromGit && !hasClone);
  const { project, abax } = installAbax();
  const installed = ["commander", "bullmq", "ioredis"].filter((name) =>
    existsSync(join(project, "node_modules", name)),
  );
  expect(installed, "the queue's optional peers are left out").toEqual(["commander"]);
  expect(() => run(project, abax, "worker", "--queue", "redis://127.0.0.1")).toThrow("npm install bullmq ioredis");
  expect(readdirSync(join(project, "node_modules/abax/dist/web"))).toContain("engine.worker.js");

  expect(run(project, abax, "bdd", "tictactoe")).toContain("47,952");
  run(project, abax, "new", "pat", "--language", "typescript", "--out", ".");
  const match = ["match", "pat-mancala.ts", "engine:depth=2", "--games", "1", "--time", "1", "--out", "games"];
  run(project, abax, ...match, "--bowls", "3", "--stones", "2");
  expect(JSON.parse(readFileSync(join(project, "games/game-0001.json"), "utf8")).forfeits).toEqual([]);
  expectTypedImports(
    project,
    libraries.map((library) => `abax/${library}`),
  );
});

test.runIf(hasProgram("pdftotext", "poppler-utils") && hasProgram("unzip", "unzip"))(
  "the installed command's bundle unpacks into a cover, two reports and two programs that run",
  () => expectWholeBundle(installPacked().abax),
);

test.for([
  ["bdd", "5n"],
  ["mancala", "player: 0"],
])("abax-%s installs alone, loads with its types, and runs its README's example", ([library, output]) => {
  const name = `abax-${library}`;
  const project = scratchFolder();
  run(root, "npm", "run", "pack:small", "--", project);
  writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--offline", `./${name}-${manifest.version}.tgz`);
  expect(readdirSync(join(project, "node_modules")).filter((entry) => !entry.startsWith("."))).toEqual([name]);
  const read = (file) => readFileSync(join(project, "node_modules", name, file), "utf8");
  expect(read("LICENSE")).toBe(readFileSync(join(root, "LICENSE"), "utf8"));

  const entryPoints = libraries.filter((path) => path.split("/")[0] === library && path !== "bdd/fault-trees");
  expectTypedImports(
    project,
    entryPoints.map((path) => `abax-${path}`),
  );
  const runModule = (code) => {
    writeFileSync(join(project, "example.js"), code);
    return run(project, process.execPath, "example.js");
  };
  expect(runModule(/```js\n(.*?)```/s.exec(read("README.md"))[1])).toContain(output);
  if (library === "bdd") expect(runModule(SHARED_CLASSES)).toBe("true true\n");
  else expect(runModule(THREADED_SEARCH)).toBe("true\n");
});

const THREADED_SEARCH = `import { makeRules, startPosition } from "abax-mancala";
  import { searchWithThreads } from "abax-mancala/node";
  const rules = makeRules();
  const { depth } = await searchWithThreads(rules, startPosition(rules), { threads: 2, depth: 4 });
  console.log(depth >= 4);`;

const SHARED_CLASSES = `import { Bdd } from "abax-bdd";
  import { countExpression } from "abax-bdd/models";
  import { queens } from "abax-bdd/puzzles";
  console.log(countExpression("a").f instanceof Bdd, queens(4).f instanceof Bdd);`;

/** Compiles and runs a program that imports each entry point. The expected errors appear only if real types were found. */
function expectTypedImports(project, entryPoints) {
  const uses = entryPoints.map(
    (entryPoint, i) => `import * as library${i} from "${entryPoint}";
    import { InputError as Error${i} } from "${/^abax.\w+/.exec(entryPoint)[0]}";
    if (Object.keys(library${i}).length > 0) console.log(new Error${i}("${entryPoint}").message);
    // @ts-expect-error
    void library${i}.absent;`,
  );
  writeFileSync(join(project, "use.ts"), uses.join("\n"));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(project, process.execPath, tsc, "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
  expect(run(project, process.execPath, "use.js").trim().split("\n")).toEqual(entryPoints);
}
