import { mkdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { buildIfStale } from "../scripts/build-stamp.js";
import { scratchFolder } from "./support/cli.js";

const PROJECT = {
  "package.json": "{}",
  "package-lock.json": JSON.stringify({ packages: { "": {}, "node_modules/a": {}, "node_modules/optional": {} } }),
  "node_modules/a/package.json": '{"version": "1.0.0"}',
  "src/a.ts": "a",
  "web/b.tsx": "b",
};

/** A small project, built once. `rebuilds` says whether the build ran again, with `meanwhile` as its last step. */
async function builtProject() {
  const root = scratchFolder();
  function write(path, text = "changed") {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  async function rebuilds(meanwhile = () => {}) {
    let ran = false;
    await buildIfStale(root, async () => {
      ran = true;
      for (const path of ["src/kernel.generated.ts", "dist/a.js"]) write(path, "built");
      meanwhile();
    });
    return ran;
  }
  for (const [path, text] of Object.entries(PROJECT)) write(path, text);
  expect(await rebuilds()).toBe(true);
  return { root, write, rebuilds };
}

test("a new date, a test or a page causes no build", async () => {
  const { root, write, rebuilds } = await builtProject();
  utimesSync(join(root, "src/a.ts"), 2e9, 2e9);
  write("src/a.test.ts");
  write("docs/a.md");
  expect(await rebuilds()).toBe(false);
});

test.each([
  "src/a.ts",
  "src/new/host.ss",
  "web/b.tsx",
  "scripts/build.ts",
  "tsconfig.json",
  "package.json",
  "node_modules/a/package.json",
  "dist/a.js",
])("writing %s causes one build", async (path) => {
  const { write, rebuilds } = await builtProject();
  write(path);
  expect([await rebuilds(), await rebuilds()]).toEqual([true, false]);
});

test.each(["src/a.ts", "src/kernel.generated.ts", "dist/a.js", "dist"])(
  "deleting %s causes one build",
  async (path) => {
    const { root, rebuilds } = await builtProject();
    rmSync(join(root, path), { recursive: true });
    expect([await rebuilds(), await rebuilds()]).toEqual([true, false]);
  },
);

test("an interrupted build is redone, even if the change that caused it is undone", async () => {
  const { write, rebuilds } = await builtProject();
  write("src/a.ts");
  const interrupted = rebuilds(() => {
    write("dist/a.js", "half");
    throw new Error("interrupted");
  });
  await expect(interrupted).rejects.toThrow("interrupted");
  write("src/a.ts", PROJECT["src/a.ts"]);
  expect(await rebuilds()).toBe(true);
});

test("a source that is edited during a build causes another", async () => {
  const { write, rebuilds } = await builtProject();
  write("src/a.ts");
  await rebuilds(() => write("web/b.tsx"));
  expect(await rebuilds()).toBe(true);
});
