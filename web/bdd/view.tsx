import type { JSX } from "preact";
import { Heading } from "../common/parts.js";

export function BddView(): JSX.Element {
  return <Heading title="Bdd" />;
}
