/** Holds the published JSON Schema to the stored samples, and to the reader that Abax itself uses. */
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { InputError } from "../../common/errors.js";
import { FORFEIT_CAUSES, FORFEIT_PHASES, NEWEST_RECORD_VERSION, REPLAY_REASONS } from "./game-record.js";
import { limitsSchema, parseRecord, recordSchema } from "./parse-record.js";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const schema = readJson("docs/game-record.schema.json");
const fitsSchema = new Ajv({ strictKeywords: true }).compile(schema);

const samples = readdirSync("test/samples", { recursive: true, encoding: "utf8" })
  .filter((path) => /(^game-v\d+|\bgames[\\/].+)\.json$/.test(path))
  .map((path) => ({ path, record: readJson(`test/samples/${path}`) }));

function isReadByAbax(record) {
  try {
    parseRecord(record);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const forfeit = { player: 0, cause: "error", phase: "loading", exitCode: 1, signal: "SIGKILL" };
const WRONG_TYPES = [null, true, -1, 0.5, "text", [], {}];
const VALUES = [...WRONG_TYPES, 0, 1, 2, 3, 4, "stalled", ...FORFEIT_CAUSES, ...FORFEIT_PHASES, ...REPLAY_REASONS];

function withOptionalFields(record) {
  return {
    ...record,
    moves: record.moves.slice(0, 1),
    start: { board: "(0 0 ((1 1) (1 1)))", player: 0, quietMoves: 0 },
    times: [0.1],
    lastChances: [0],
    forfeits: [{ ...forfeit, message: "It crashed." }],
    outputByMove: [{ player: 0, move: 0, text: "thinking" }],
    limits: { ...record.limits, forbidEngine: true },
    worker: "lab-1",
    earlierAttempts: [{ worker: "lab-2", reason: "early-forfeit", moves: ["al"], forfeits: [forfeit] }],
  };
}

/** Copies of a JSON value in which one part is replaced, removed or repeated. */
function variantsOf(value) {
  if (Array.isArray(value)) {
    const changed = value.flatMap((item, index) => variantsOf(item).map((variant) => value.with(index, variant)));
    return [...VALUES, ...changed, value.slice(1), [...value, ...value], [...value, ...value, ...value]];
  }
  if (typeof value !== "object" || value === null) return VALUES;
  const changed = Object.entries(value).flatMap(([key, field]) => [
    Object.fromEntries(Object.entries(value).filter(([other]) => other !== key)),
    ...variantsOf(field).map((variant) => ({ ...value, [key]: variant })),
  ]);
  return [...VALUES, ...changed];
}

test("every sample record of every version fits the schema", () => {
  expect(new Set(samples.map(({ record }) => record.version)).size).toBe(NEWEST_RECORD_VERSION);
  expect(samples.filter(({ record }) => !fitsSchema(record)).map(({ path }) => path)).toEqual([]);
});

test.each([
  ["no moves", { moves: undefined }],
  ["a negative time", { times: [-1] }],
  ["an unknown end", { end: "resigned" }],
  ["a forfeit without a message", { forfeits: [forfeit] }],
  ["an unknown version", { version: 0 }],
])("a record with %s does not fit", (_, change) => {
  expect(fitsSchema({ ...readJson("test/samples/game-v1.json"), ...change })).toBe(false);
});

test("the schema has the reader's fields", () => {
  expect(Object.keys(schema.properties)).toEqual(Object.keys(recordSchema.shape));
  expect(Object.keys(schema.properties.limits.properties)).toEqual(Object.keys(limitsSchema.shape));
});

function expectSameVerdicts(records) {
  const verdicts = records.map(isReadByAbax);
  expect(new Set(verdicts)).toEqual(new Set([true, false]));
  expect(records.filter((record, index) => fitsSchema(record) !== verdicts[index])).toEqual([]);
}

test("the schema and the reader agree when any one part of a record is changed", () => {
  // The schema leaves it to each game to judge its own name and rules.
  const { game, rules, ...fields } = withOptionalFields(readJson("test/samples/game-v3.json"));
  expectSameVerdicts(variantsOf(fields).map((variant) => ({ ...variant, game, rules })));
});
