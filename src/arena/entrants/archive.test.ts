import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { playGame } from "../../../test/support/arena.js";
import { scratchFolder } from "../../../test/support/cli.js";
import { hasPosixFiles } from "../../../test/support/programs.js";
import { hasSandbox } from "../../../test/support/programs.js";
import { folderOf } from "../../../test/support/tournament.js";
import { findEngineUsers } from "./engine-users.js";
import { handedInEntrant, readEntrant, sourcesOf } from "./entrant.js";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const zipped = (files) => handedInEntrant("pat-mancala.zip", zipOf(files));
const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

const PROGRAM = {
  "pat-mancala.ts": `import { readFileSync } from "node:fs"; import { pick } from "./lib/pick.js";
    const direction = readFileSync("data/direction.txt", "utf8");
    console.log(readFileSync(new URL("data/direction.txt", import.meta.url), "utf8"));
    export const getmove = (board, player) => [pick(board, player), direction];`,
  "lib/pick.ts": `export const pick = ([, , rows], player: number) => "abc"[(player ? rows[1].toReversed() : rows[0]).findIndex(Boolean)];`,
  "data/direction.txt": "r",
};

test("a folder and any zip of it are one program", async () => {
  const folder = folderOf(under("pat-mancala/", { ...PROGRAM, ".git/HEAD": "", ".DS_Store": "" }));
  const entrant = await readEntrant(join(folder, "pat-mancala/"));
  expect(entrant).toMatchObject({ name: "pat", kind: "typescript", fileName: "pat-mancala.zip" });
  const fromWindows = Object.fromEntries(
    Object.entries(PROGRAM)
      .reverse()
      .map(([path, text]) => [path.replace("/", "\\"), text]),
  );
  for (const files of [PROGRAM, fromWindows, { ...under("work/pat-mancala/", PROGRAM), "__MACOSX/._x": "" }]) {
    expect(zipped(files).hash).toBe(entrant.hash);
  }
  expect(zipped({ ...PROGRAM, "data/direction.txt": "l" }).hash).not.toBe(entrant.hash);
});

describe.each(hasSandbox() ? ["off", "require"] : ["off"])("with the sandbox %s", (sandbox) => {
  test.each([PROGRAM, { ...under("src/", PROGRAM), "README.md": "" }])(
    "it imports its helpers and reads its data",
    async (files) => {
      const record = await playGame([zipped(files), "random"], { referee: { sandbox } });
      expect(record).toMatchObject({ forfeits: [], output: ["r\n", ""] });
      expect(record.moves[0]).toBe("ar");
    },
  );
});

test.each([
  ["\nexport const pick = () => null.x;", "(lib/pick.ts, line 2)"],
  ["\nexport const pick = ;", "lib/pick.ts, line 2: "],
  ['export { pick } from "../../secret.js";', "cannot import ../../secret.js"],
])("a fault in a helper names it: %j", async (source, message) => {
  const { forfeits } = await playGame([zipped({ ...PROGRAM, "lib/pick.ts": source }), "random"]);
  expect(forfeits[0].message).toContain(message);
});

test("the engine is recognised in a helper", async () => {
  const helper = 'import { Engine } from "abax/mancala"; export const pick = () => new Engine();';
  expect(await findEngineUsers([zipped(PROGRAM)], "mancala")).toEqual([]);
  expect(await findEngineUsers([zipped({ ...PROGRAM, "lib/pick.ts": helper })], "mancala")).toEqual([
    { name: "pat", use: "library" },
  ]);
});

test.each([
  [{ "baseline-mancala.ss": "", "src/pat-mancala.js": "" }, "src/pat-mancala.js"],
  [{ "mine-mancala.js": "", "old/mine-mancala.js": "" }, "mine-mancala.js"],
  [{ "pat-mancala": "", "pat-mancala.ts": "" }, "pat-mancala.ts"],
])("the main file of %j is %s", (files, main) => expect(sourcesOf(zipped(files)).main).toBe(main));

test.each([
  [{ "../pat-mancala.js": "" }, "leads out of it"],
  [{ "a\\..\\..\\b": "" }, "leads out of it"],
  [{ "/etc/pat-mancala.js": "" }, "leads out of it"],
  [{ "C:\\pat-mancala.js": "" }, "leads out of it"],
  [{ a: "", "a/b": "" }, "both as a file and as a folder"],
  [{ ["x".repeat(300)]: "" }, "cannot be a file's name"],
  [{ "main.js": "" }, "has no main file"],
  [{ "pat-mancala.js": "", "pat-mancala.ss": "" }, "two main files"],
  [Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [i, ""])), "limit of 2,000 files"],
])("a bad zip is refused, case %#", (files, message) => expect(() => zipped(files)).toThrow(message));

test("a zip that would unpack to too much, or is no zip, is refused", () => {
  const zip = zipSync({ "pat-mancala.js": new Uint8Array(2 ** 26 + 1) }, { level: 1 });
  expect(() => handedInEntrant("pat-mancala.zip", zip)).toThrow("limit of 64 MiB");
  expect(() => handedInEntrant("pat-mancala.zip", Buffer.from("hello"))).toThrow("not a zip");
});

test("a name without the flag for UTF-8 is in code page 437, unless it is UTF-8", () => {
  const renamed = (name) =>
    Buffer.from(
      Buffer.from(zipOf({ "jQQ-mancala.js": "" }))
        .toString("latin1")
        .replaceAll("QQ", name),
      "latin1",
    );
  const mainOf = (name) => sourcesOf(handedInEntrant("pat-mancala.zip", renamed(name))).main;
  expect(["\x82\x84", "\xc3\xa9"].map(mainOf)).toEqual(["jéä-mancala.js", "jé-mancala.js"]);
});

test("a wrong checksum is a broken zip", () => {
  const zip = Buffer.from(
    zipSync({ "a.txt": Buffer.from("a"), "pat-mancala.js": Buffer.from("weight 1") }, { level: 0 }),
  );
  expect(handedInEntrant("pat-mancala.zip", zip).name).toBe("pat");
  zip.write("weight 9", zip.indexOf("weight 1"));
  expect(() => handedInEntrant("pat-mancala.zip", zip)).toThrow('"pat-mancala.js" in it is damaged');
});

test.runIf(hasPosixFiles())("a link out of the folder is refused", async () => {
  const [folder, outside] = [
    join(folderOf(under("pat-mancala/", PROGRAM)), "pat-mancala"),
    join(scratchFolder(), "secret"),
  ];
  writeFileSync(outside, "");
  symlinkSync(outside, join(folder, "book.txt"));
  await expect(readEntrant(folder)).rejects.toThrow("a link that leads out of it");
});
