/** Installs the package outside the checkout, as a user would. The git route takes the last commit. */
import { unzipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root, scratchFolder } from "../support/cli.js";
import { pages } from "../support/manual.js";
import { hasProgram, hasRequirement } from "../support/programs.js";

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

/** Each gives the arguments of `npm install`. */
const sources = {
  "npm pack": () => {
    // Packing builds, which in the checkout would take dist/ away from the tests that run meanwhile.
    const [copy, folder] = [scratchFolder(), scratchFolder()];
    const leftOut = [".git", "dist", "node_modules"].map((name) => join(root, name));
    cpSync(root, copy, { recursive: true, filter: (path) => !leftOut.includes(path) });
    symlinkSync(join(root, "node_modules"), join(copy, "node_modules"), "junction");
    run(copy, "npm", "pack", "--pack-destination", folder);
    return [join(folder, readdirSync(folder)[0])];
  },
  "a git URL": () => [
    ...readmeGitFlags,
    `git+${pathToFileURL(root).href.replace(/\/$/, "")}#${run(root, "git", "rev-parse", "HEAD").trim()}`,
  ],
};

test.for(Object.keys(sources))(
  "installed from %s, the command runs, and every library loads with its types",
  (source, { skip }) => {
    skip(source === "a git URL" && !hasClone);
    const project = scratchFolder();
    writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
    run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...sources[source]());
    const installed = ["commander", "bullmq", "ioredis"].filter((name) =>
      existsSync(join(project, "node_modules", name)),
    );
    expect(installed, "the queue's optional peers are left out").toEqual(["commander"]);
    const queued = () =>
      run(project, join(project, "node_modules/.bin/abax"), "worker", "--queue", "redis://127.0.0.1");
    expect(queued).toThrow("npm install bullmq ioredis");
    expect(readdirSync(join(project, "node_modules/abax/dist/web"))).toContain("engine.worker.js");

    expect(run(project, join(project, "node_modules/.bin/abax"), "bdd", "tictactoe")).toContain("47,952");
    expectTypedImports(
      project,
      libraries.map((library) => `abax/${library}`),
    );

    // npm packs a git URL's files just as `npm pack` does, so the slow commands need only one of the two.
    if (source === "a git URL") return;
    expect(run(project, join(project, "node_modules/.bin/abax"), "demo")).toContain("47,952");

    run(project, join(project, "node_modules/.bin/abax"), "bundle", "--name", "Ada Lovelace", "--out", ".");
    const handIn = unzipSync(readFileSync(join(project, "Program2Lovelace.zip")));
    for (const [archive, output] of [
      ["MaxSubSum", "179,481,600"],
      ["BoardGame", "player 5 at (1, 4)"],
    ]) {
      const folder = scratchFolder();
      for (const [path, bytes] of Object.entries(unzipSync(handIn[`${archive}Lovelace.zip`]))) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), bytes);
      }
      expect(run(folder, process.execPath, "source/main.js")).toContain(output);
    }
  },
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
