/** Not public: what the command and the app need to draw tic-tac-toe. */
export { LINES, SQUARES } from "./grid.js";
export { range } from "./helpers.js";
export { finalBoards, moveOrders } from "./tictactoe.js";
