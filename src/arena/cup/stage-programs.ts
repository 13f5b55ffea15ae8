/** Which version of each program plays a stage. */
import { InputError } from "../../common/errors.js";
import type { StagePrograms } from "../competition/run.js";
import { readSnapshot, type Snapshot } from "../store/snapshots.js";
import { withdrawnNames } from "./appeals.js";
import type { Plan } from "./plan.js";
import { type Setup, type Stage, STAGES } from "./setup.js";

/** For the stage of the plan's pending games. `current` are the programs as they are now. */
export async function chooseStagePrograms(
  folder: string,
  { names, appeals }: Setup,
  { pending }: Plan,
  current: Snapshot,
  onWarning: (message: string) => void,
): Promise<StagePrograms> {
  const [{ stage }] = pending;
  const withdrawn = withdrawnNames(appeals);
  const candidates = stage === "final" ? pending.flatMap(({ first, second }) => [first, second]) : names;
  // The groups copy a withdrawn entrant's file too, in case it is reinstated.
  const players = candidates.filter((name) => !withdrawn.has(name) || (stage === "groups" && current.has(name)));
  const { programs, saved } = await chooseSnapshot(folder, stage, new Set(players), current, onWarning);
  return { programs, saved, playing: [...programs.values()].filter(({ name }) => !withdrawn.has(name)) };
}

/**
 * A stage that has started keeps its snapshot. A new stage takes the `current` programs of its `players`, and the
 * latest snapshot's for everyone else.
 */
async function chooseSnapshot(
  folder: string,
  stage: Stage,
  players: ReadonlySet<string>,
  current: Snapshot,
  onWarning: (message: string) => void,
): Promise<Omit<StagePrograms, "playing">> {
  const saved = await readSnapshot(folder, stage);
  if (saved) {
    const changed = [...players].filter((name) => current.get(name)?.hash !== saved.get(name)?.hash).join(", ");
    if (changed)
      onWarning(`the ${stage} stage goes on with the copies it began with, though these changed: ${changed}`);
    return { programs: saved, saved: true };
  }

  const programs: Snapshot = new Map(await latestSnapshotBefore(folder, stage));
  for (const name of players) {
    const program = current.get(name);
    const earlier = programs.get(name);
    if (program) {
      if (earlier && earlier.hash !== program.hash) onWarning(`${name} plays the ${stage} stage with a new program`);
      programs.set(name, program);
    } else if (earlier) {
      onWarning(`the file of ${name} is missing, so the ${stage} stage uses the earlier copy`);
    } else {
      throw new InputError(`the file of ${name} has gone`);
    }
  }
  const late = [...current.keys()].filter((name) => !programs.has(name)).join(", ");
  if (late) onWarning(`handed in after the draw, and so not playing: ${late}`);
  return { programs, saved: false };
}

async function latestSnapshotBefore(folder: string, stage: Stage): Promise<Snapshot | undefined> {
  for (const earlier of STAGES.slice(0, STAGES.indexOf(stage)).reverse()) {
    const snapshot = await readSnapshot(folder, earlier);
    if (snapshot) return snapshot;
  }
  return undefined;
}
