/** Uses every method of the board on a 10 × 10 example. Run it with: node main.js */
import { Board } from "./board.js";
import { exampleBoard } from "./example.js";

const example = exampleBoard();
const board = new Board(example.size, { reporter: (line) => console.log(`  ${line}`) });

function call(method: "insert" | "moveTo", id: number, x: number, y: number): void {
  console.log(`${method}(${id}, ${x}, ${y})`);
  const iterator = board[method](id, x, y);
  if (iterator) console.log(`  ${String(iterator.player)}`);
}

for (const { id, x, y } of example.byCoordinate()) call("insert", id, x, y);

console.log("\nA taken ID, a taken cell and a cell off the board are refused.");
call("insert", 1, 1, 1);
call("insert", 9, 4, 3);
call("insert", 9, 11, 1);

console.log("\nA player moves along a row, column or diagonal, to a free cell.");
call("moveTo", 5, 1, 4);
call("moveTo", 5, 2, 6);
call("moveTo", 2, 6, 3);

const found = board.find(2);
console.log(`\nfind(2): ${String(found?.player)}`);
console.log(`find(2).previous(): ${String(found?.previous()?.player)}`);
console.log(`find(2).next(): ${String(found?.next()?.player)}`);
console.log(`remove(7): ${board.remove(7)}`);
console.log(`remove(7) again: ${board.remove(7)}`);

console.log("\nprintByID()");
board.printByID();
console.log("printByCoordinate()");
board.printByCoordinate();
