/** The counting, and the diagram itself, in words. */
import type { JSX } from "preact";
import { plural } from "../../../src/common/format.js";
import { Scroller } from "../../common/components.js";
import { power, shortCount } from "../numbers.js";
import { type Branch, nodeName } from "./counting.js";
import type { Walk } from "./drawing.js";

const MAX_NAMED_SKIPS = 3;
const short = (count: bigint): string => shortCount(count, 21);

export function Working({ nodes, names, counting, step }: Walk): JSX.Element {
  const { sequence, counts, branches, entry } = counting;
  const follow = ({ child, firstSkipped, skipped, count }: Branch): string => {
    const worth = `${nodeName(counting, child)}, worth ${short(counts[child])}`;
    if (skipped === 0) return `${worth}.`;
    const free =
      skipped > MAX_NAMED_SKIPS
        ? plural(skipped, "level")
        : names.slice(firstSkipped, firstSkipped + skipped).join(", ");
    return `${worth}, skipping ${free}: ${short(counts[child])} × ${power(2, skipped)} = ${short(count)}.`;
  };
  if (step === 0) {
    return (
      <>
        <p>Terminal 1 is worth one solution, and terminal 0 none.</p>
        <p>
          A node is worth its two branches together. A level that a branch skips is free, so it doubles that branch.
        </p>
      </>
    );
  }
  if (step > sequence.length) {
    return (
      <>
        <p>The root is {follow(entry)}</p>
        {entry.skipped === 0 && <p>No level lies above it, so nothing is left to double.</p>}
        <p>
          <strong>Solutions in all: {shortCount(entry.count, 400)}.</strong>
        </p>
      </>
    );
  }
  const node = sequence[step - 1];
  const [low, high] = branches[node];
  return (
    <>
      {branches[node].map((branch, value) => (
        <p>
          <code>
            {names[nodes.levels[node]]} = {value}
          </code>{" "}
          leads to {follow(branch)}
        </p>
      ))}
      <p>
        <strong>
          Node {step} is worth {short(low.count)} + {short(high.count)} = {short(counts[node])}.
        </strong>
      </p>
    </>
  );
}

export function NodeTable({ nodes, names, counting }: Omit<Walk, "step">): JSX.Element {
  return (
    <details>
      <summary>Table of nodes</summary>
      <p class="small muted">The root is {nodeName(counting, nodes.root)}.</p>
      <Scroller label="The nodes" maxHeight="20rem">
        <table class="small">
          <thead>
            <tr>
              {["Node", "Tests", "If 0", "If 1", "Worth"].map((title) => (
                <th scope="col">{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {counting.sequence.toReversed().map((node, i) => (
              <tr>
                <th scope="row">{counting.sequence.length - i}</th>
                <td class="mono">{names[nodes.levels[node]]}</td>
                <td>{nodeName(counting, nodes.lows[node])}</td>
                <td>{nodeName(counting, nodes.highs[node])}</td>
                <td>{short(counting.counts[node])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </details>
  );
}
