/** One entrant's way through the tournament. */
import type { JSX } from "preact";
import type { Pairing } from "../../../src/arena/publish/internal.js";
import { Notice, type TournamentProps } from "../parts.js";
import { PairingCard } from "./brackets.js";
import { Crosstable } from "./groups.js";

export function Entrant({ tournament, name }: TournamentProps & { name: string | undefined }): JSX.Element {
  const { groups, seeding, ranking } = tournament.plan;
  const isThis = (row: { name: string }): boolean => row.name === name;
  const group = groups.find(({ standings }) => standings.some(isThis));
  if (name === undefined || !tournament.settings.names.includes(name)) {
    return <Notice>This tournament has no such entrant.</Notice>;
  }
  if (!group) return <Notice>This entrant was withdrawn. It ranks last, and its games count for nobody.</Notice>;
  const seed = seeding.find(isThis);
  const placing = ranking.find(isThis);
  const meetings = [...new Set(tournament.gamesOf(name).map((game) => tournament.meetingOf(game)))];
  return (
    <>
      <div class="row">
        <h2 class="wraps">
          <bdi>{name}</bdi>
        </h2>
        {seed && <span class="badge">seed {seed.seed}</span>}
        {placing && (
          <span class="badge good">
            rank {placing.rank}: {placing.stageReached}
          </span>
        )}
      </div>
      <Crosstable tournament={tournament} group={group} />
      <div class="row path">
        {meetings
          .filter(({ pairing }) => pairing)
          .map(({ title, pairing }) => (
            <section>
              <h3>{title}</h3>
              <PairingCard tournament={tournament} pairing={pairing as Pairing} entrant={name} />
            </section>
          ))}
      </div>
    </>
  );
}
