import type { JSX } from "preact";
import { Heading } from "../common/parts.js";

export function TournamentView(): JSX.Element {
  return <Heading title="Tournament" />;
}
