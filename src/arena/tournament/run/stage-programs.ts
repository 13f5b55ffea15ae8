/** Which version of each program plays a stage. */
import { InputError } from "../../../common/errors.js";
import { readSnapshot, type Snapshot } from "../../store/snapshots.js";
import { type Stage, STAGES } from "../setup.js";

interface StagePrograms {
  programs: Snapshot;
  /** Whether they are from the stage's own snapshot, which an earlier run saved. */
  saved: boolean;
}

/**
 * A stage that has started keeps its snapshot. A new stage takes the `current` programs of its `players`, and the
 * latest snapshot's for everyone else.
 */
export async function chooseStagePrograms(
  folder: string,
  stage: Stage,
  players: ReadonlySet<string>,
  current: Snapshot,
  onWarning: (message: string) => void,
): Promise<StagePrograms> {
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
