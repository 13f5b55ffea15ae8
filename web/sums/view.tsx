import type { JSX } from "preact";
import { Heading } from "../common/components.js";
import { BestRun } from "./best-run.js";
import { GrowthStudy } from "./study.js";
import "./sums.css";

export function SumsView(): JSX.Element {
  return (
    <div class="sums stack">
      <Heading title="Sums">Which run of consecutive numbers has the largest sum? Four algorithms find it.</Heading>
      <BestRun />
      <GrowthStudy />
    </div>
  );
}
