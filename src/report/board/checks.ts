/** The checks that the board report describes. They run anew for each report. */
import { Board, type BoardOptions, type Player } from "../../board/index.js";
import { Random } from "../../common/random.js";

export interface Check {
  what: string;
  cases: number;
  failures: number;
}

type Place = Pick<Player, "id" | "x" | "y">;
type MakeBoard = (size: number, options: BoardOptions) => Board;

/** Crowded enough for collisions, with enough players that pages split and merge. */
export const RANDOM_TEST = { size: 30, ids: 600, steps: 10_000 };
const STEPS_BETWEEN_LISTINGS = 250;

const CHECKS = {
  insert: "insert adds a player on a free cell",
  insertRefused: "insert refuses a taken ID, a taken cell or a cell off the board",
  move: "moveTo moves along a row, column or diagonal",
  moveRefused: "moveTo refuses an absent player, or a taken, outside or off-line cell",
  blocked: "With blocking on, moveTo refuses to pass another player",
  remove: "remove returns 1 for a player and 0 for an absent ID",
  find: "After each operation, find and count agree with the list",
  print: "printByID and printByCoordinate list every player in order",
  step: "An iterator’s next and previous reach its neighbours by ID",
};
type RecordCase = (check: keyof typeof CHECKS, passed: boolean) => void;

const show = (place?: Place): string => (place ? `player ${place.id} at (${place.x}, ${place.y})` : "none");

function isBetween(from: Place, to: Place, other: Place): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const ox = other.x - from.x;
  const oy = other.y - from.y;
  const along = dx * ox + dy * oy;
  return dx * oy === dy * ox && along > 0 && along < dx * dx + dy * dy;
}

/** Applies each operation to a board and to a plain list of players, and compares the two. */
class ModelComparison {
  readonly #board: Board;
  #list: Place[] = [];
  #messages: string[] = [];

  constructor(
    makeBoard: MakeBoard,
    private readonly blocking: boolean,
    private readonly record: RecordCase,
  ) {
    this.#board = makeBoard(RANDOM_TEST.size, { blocking, reporter: (line) => this.#messages.push(line) });
  }

  placeOf(id: number): Place | undefined {
    return this.#list.find((place) => place.id === id);
  }

  insert(to: Place): void {
    const legal = !this.placeOf(to.id) && this.#isFree(to);
    this.record(legal ? "insert" : "insertRefused", this.#respondsCorrectly("insert", to, legal));
    if (legal) this.#list.push(to);
  }

  move(to: Place): void {
    const from = this.placeOf(to.id);
    const onLine = from && (from.x === to.x || from.y === to.y || Math.abs(from.x - to.x) === Math.abs(from.y - to.y));
    if (!onLine || !this.#isFree(to)) return this.record("moveRefused", this.#respondsCorrectly("moveTo", to, false));
    const blocked = this.blocking && this.#list.some((other) => isBetween(from, to, other));
    this.record(blocked ? "blocked" : "move", this.#respondsCorrectly("moveTo", to, !blocked));
    if (!blocked) Object.assign(from, to);
  }

  remove(id: number): void {
    this.record("remove", this.#board.remove(id) === (this.placeOf(id) ? 1 : 0));
    this.#list = this.#list.filter((place) => place.id !== id);
  }

  find(id: number): void {
    const found = this.#board.find(id)?.player;
    this.record("find", show(found) === show(this.placeOf(id)) && this.#board.count === this.#list.length);
  }

  list(): void {
    const byId = this.#list.toSorted((a, b) => a.id - b.id);
    const byCell = this.#list.toSorted((a, b) => a.x - b.x || a.y - b.y);
    this.#messages = [];
    this.#board.printByID();
    this.#board.printByCoordinate();
    this.record("print", this.#messages.join() === [...byId, ...byCell].map(show).join());
    byId.forEach(({ id }, i) => {
      const at = this.#board.find(id);
      this.record(
        "step",
        show(at?.previous()?.player) === show(byId[i - 1]) && show(at?.next()?.player) === show(byId[i + 1]),
      );
    });
  }

  #isFree({ x, y }: Place): boolean {
    return (
      Math.min(x, y) >= 1 && Math.max(x, y) <= RANDOM_TEST.size && !this.#list.some((at) => at.x === x && at.y === y)
    );
  }

  /** A legal call gives an iterator at the new place. Any other gives null and one message. */
  #respondsCorrectly(method: "insert" | "moveTo", to: Place, legal: boolean): boolean {
    this.#messages = [];
    const player = this.#board[method](to.id, to.x, to.y)?.player;
    return show(player) === show(legal ? to : undefined) && this.#messages.length === (legal ? 0 : 1);
  }
}

function runRandomOperations(comparison: ModelComparison, random: Random): void {
  for (let step = 1; step <= RANDOM_TEST.steps; step++) {
    const id = 1 + random.below(RANDOM_TEST.ids);
    const anywhere = { id, x: random.below(RANDOM_TEST.size + 2), y: random.below(RANDOM_TEST.size + 2) };
    const from = comparison.placeOf(id) ?? anywhere;
    const reach = 1 + random.below(6);
    const onLine = { id, x: from.x + reach * (random.below(3) - 1), y: from.y + reach * (random.below(3) - 1) };
    // The board fills in the first half, and empties in the second.
    const insertShare = step <= RANDOM_TEST.steps / 2 ? 0.45 : 0.05;
    const draw = random.fraction();
    if (draw < insertShare) comparison.insert(anywhere);
    else if (draw < 0.5) comparison.remove(id);
    else comparison.move(draw < 0.9 ? onLine : anywhere);
    comparison.find(id);
    if (step % STEPS_BETWEEN_LISTINGS === 0) comparison.list();
  }
}

export function checkBoard(seed: number, makeBoard: MakeBoard = (size, options) => new Board(size, options)): Check[] {
  const checks = Object.fromEntries(
    Object.entries(CHECKS).map(([key, what]) => [key, { what, cases: 0, failures: 0 }]),
  );
  const record: RecordCase = (key, passed) => {
    checks[key].cases++;
    if (!passed) checks[key].failures++;
  };
  const random = new Random(seed, "board checks");
  for (const blocking of [false, true]) runRandomOperations(new ModelComparison(makeBoard, blocking, record), random);
  return Object.values(checks);
}
