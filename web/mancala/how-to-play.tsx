/** The rules in force, in words. */
import type { JSX } from "preact";
import { plural } from "../../src/common/format.js";
import type { Rules } from "../../src/mancala/internal.js";

const DIRECTIONS: Record<Rules["directions"], string> = {
  both: "clockwise or counterclockwise, as you choose",
  counterclockwise: "counterclockwise",
};

const SOWN_STORES: Record<Rules["sownStores"], string> = {
  own: "Your store gets a stone as you pass it, but your opponent's does not.",
  both: "Each store gets a stone as you pass it.",
  none: "Both stores are skipped.",
};

const RELAY =
  "If your last stone lands in a bowl that already has stones, in either row, pick them all up and sow on from there. That is a new lap. Your move ends when a last stone lands in an empty bowl or in a store.";

const CAPTURES: Record<Rules["capture"], string> = {
  opposite:
    "If your last stone lands in an empty bowl of your row, and the bowl opposite has stones, you capture: those stones and your last stone go to your store.",
  "even-if-empty":
    "If your last stone lands in an empty bowl of your row, you capture: it goes to your store, with any stones in the bowl opposite.",
  none: "There are no captures.",
};

const LEFTOVERS: Record<Rules["leftovers"], string> = {
  owner: "The stones left in the other row go to that row's owner.",
  emptied: "The stones left in the other row go to the player whose row is empty.",
  nobody: "The stones left in the other row count for nobody.",
};

function explain(rules: Rules): string[] {
  const skip = rules.skipOrigin ? " A full circle skips the bowl that you emptied." : "";
  const hasExtraTurns = rules.extraTurn && rules.sownStores !== "none";
  const majority = rules.endAtMajority ? "when a store holds more than half of all the stones, or " : "";
  return [
    "You own one row of bowls, and the store at its right-hand end as seen from your side. The player with more stones in their store at the end wins.",
    `On your turn, empty one of your bowls and sow its stones: drop one in each following bowl, going ${DIRECTIONS[rules.directions]}. ${SOWN_STORES[rules.sownStores]}${skip}`,
    ...(rules.relay ? [RELAY] : []),
    hasExtraTurns ? "If your last stone lands in your store, you move again." : "Nobody moves twice in a row.",
    CAPTURES[rules.capture],
    `The game ends when either row is empty. ${LEFTOVERS[rules.leftovers]}`,
    `It also ends ${majority}after ${plural(rules.quietLimit, "move")} in a row with no stone entering a store. Each player then takes the stones in their own row.`,
  ];
}

export function HowToPlay({ rules }: { rules: Rules }): JSX.Element {
  return (
    <details class="card">
      <summary>How to play</summary>
      <ul class="how-to-play">
        {explain(rules).map((rule) => (
          <li>{rule}</li>
        ))}
      </ul>
    </details>
  );
}
