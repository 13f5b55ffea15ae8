import { Board } from "../board.js";
import { drawBoard } from "../draw.js";
import type { PlayerIterator } from "../iterator.js";
import type { Player } from "../player.js";
import type { Order } from "../player-trees.js";

export type BoardCommand =
  | { name: "insert" | "move"; id: number; x: number; y: number }
  | { name: "remove" | "find"; id: number }
  | { name: "print"; order: Order }
  | { name: "draw" };

export interface CommandResult {
  ok: boolean;
  command: BoardCommand["name"];
  /** What a person is shown. */
  message: string;
  /** The player that was inserted, found or moved. */
  player?: Player;
  /** What `print` listed. */
  players?: Player[];
}

/** Runs commands on one board, and turns what the board returns and reports into results. */
export class Interpreter {
  readonly board: Board;
  #reported: string[] = [];

  constructor(size: number, blocking = false) {
    this.board = new Board(size, { blocking, reporter: (line) => this.#reported.push(line) });
  }

  execute(command: BoardCommand): CommandResult {
    this.#reported = [];
    return { command: command.name, ...this.#dispatch(command) };
  }

  #dispatch(command: BoardCommand): Omit<CommandResult, "command"> {
    const { board } = this;
    switch (command.name) {
      case "insert":
        return this.#resultOf(board.insert(command.id, command.x, command.y), command, "inserted");
      case "move":
        return this.#resultOf(board.moveTo(command.id, command.x, command.y), command, "moved:");
      case "find":
        return this.#resultOf(board.find(command.id), command, "found");
      case "remove":
        return board.remove(command.id)
          ? { ok: true, message: `removed player ${command.id}` }
          : { ok: false, message: noSuchPlayer(command) };
      case "print": {
        const byId = command.order === "id";
        if (byId) board.printByID();
        else board.printByCoordinate();
        const message = this.#reported.join("\n") || "no players";
        return { ok: true, message, players: [...(byId ? board.byID() : board.byCoordinate())] };
      }
      case "draw":
        return { ok: true, message: drawBoard(board) };
    }
  }

  #resultOf(iterator: PlayerIterator | null, command: PlayerCommand, verb: string): Omit<CommandResult, "command"> {
    if (!iterator) return { ok: false, message: this.#reported[0] ?? noSuchPlayer(command) };
    const { player } = iterator;
    return { ok: true, message: `${verb} ${String(player)}`, player };
  }
}

interface PlayerCommand {
  name: string;
  id: number;
}

function noSuchPlayer({ name, id }: PlayerCommand): string {
  return `cannot ${name} ${Number.isSafeInteger(id) ? `player ${id}` : "that player"}: no player has that ID`;
}
