import type { JSX } from "preact";
import { Heading } from "../common/parts.js";

export function QueensView(): JSX.Element {
  return <Heading title="Queens" />;
}
