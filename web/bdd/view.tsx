import type { JSX } from "preact";
import { useHash } from "../common/hooks.js";
import { Heading } from "../common/components.js";
import { Formula } from "./formula/formula.js";
import { openFiles } from "./formula/store.js";
import { useFileDrop } from "../common/file-drops.js";
import { Tictactoe } from "./tictactoe/tictactoe.js";

export function BddView(): JSX.Element {
  const isPuzzle = useHash().split(/[/?]/)[2] === "tictactoe";
  const isDragging = useFileDrop((files) => {
    void openFiles(files);
    location.hash = "#/bdd";
  });
  return (
    <div class="bdd stack">
      <div class="row spread">
        <Heading title="Binary decision diagrams">Count every solution without listing any.</Heading>
        <nav class="tabs" aria-label="Diagram topics">
          <a href="#/bdd" aria-current={isPuzzle ? undefined : "page"}>
            Formula
          </a>
          <a href="#/bdd/tictactoe" aria-current={isPuzzle ? "page" : undefined}>
            Tic-tac-toe
          </a>
        </nav>
      </div>
      {isPuzzle ? <Tictactoe /> : <Formula isDragging={isDragging} />}
    </div>
  );
}
