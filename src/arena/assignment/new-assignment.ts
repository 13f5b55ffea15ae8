/** The files that `abax new --assignment` writes: the settings, an adapter, and a hand-in to start from. */
import { extname } from "node:path";
import { findGame } from "../../games/internal.js";
import { findAdapterFiles, type StarterLanguage } from "../../games/node/internal.js";
import { starter } from "../entrants/starter.js";

const PURPOSE =
  "Abax lays this folder over every hand-in. Turn the position into your course's own form here, and the answer into a move.";

/** By path. `gameName` is what the assignment file calls the game of the key `game`. */
export function assignmentStarter(language: StarterLanguage, game: string, gameName: string): Map<string, string> {
  const { fileName, source } = starter("agent", language, game);
  const ending = extname(fileName);
  const main = (language === "java" ? "Agent" : "agent") + ending;
  const agent = source
    .replace(/(?<!-)\bgetmove\b/g, language === "scheme" ? "getmove" : "choose_move")
    .replace("class Entrant", "class Agent")
    .replace(/ The (class may have any name|name of each top-level function .*)\./, "");
  const settings = { version: 1, game: gameName, main, adapter: "adapter", time: 1, against: ["random", "greedy"] };
  return new Map([
    ["assignment.json", `${JSON.stringify(settings, null, 2)}\n`],
    [`adapter/course-${findGame(game).id}${ending}`, adapterSource(ending, game)],
    [main, agent],
  ]);
}

function adapterSource(ending: string, game: string): string {
  const { family, libraryName } = findAdapterFiles(game);
  const isMancala = family === "mancala";
  switch (ending) {
    case ".py":
      return `"""${PURPOSE}"""

import agent

# The last chance is there only if the student has written it.
getfinalmove = getattr(agent, "getfinalmove", None)


def getmove(board, player, context):
    return agent.choose_move(board, player, context)
`;
    case ".java":
      return `// ${PURPOSE}
import abax.*;

public class Course {
  private final Agent agent = new Agent();

  public ${isMancala ? "AbaxMove" : "String"} getmove(AbaxPosition position) throws Exception {
    return agent.choose_move(position);
  }
}
`;
    case ".c":
    case ".cpp": {
      const move = isMancala ? "AbaxMove " : "const char *";
      return `// ${PURPOSE}
#include "abax/${libraryName}.h"

${move}choose_move(AbaxPosition position);

${move}getmove(AbaxPosition position) {
  return choose_move(position);
}
`;
    }
    case ".ss":
      return `;;; ${PURPOSE}
(load "agent.ss")
${isMancala ? "\n(define *course-firstPlayer* *agent-firstPlayer*)\n(define *course-secondPlayer* *agent-secondPlayer*)\n" : ""}
(define (course-getmove board player)
  (agent-getmove board player))

;; The last chance is there only if the student has written it.
(define course-getfinalmove
  (and (top-level-bound? 'agent-getfinalmove) (top-level-value 'agent-getfinalmove)))
`;
    default:
      return `// ${PURPOSE}
import * as agent from "./agent${ending}";

export const getmove: typeof agent.choose_move = (board, player, context) => agent.choose_move(board, player, context);

// The last chance is there only if the student has written it.
export const getfinalmove = agent.getfinalmove;
`;
  }
}
