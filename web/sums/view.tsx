import type { JSX } from "preact";
import { Heading } from "../common/parts.js";

export function SumsView(): JSX.Element {
  return <Heading title="Sums" />;
}
