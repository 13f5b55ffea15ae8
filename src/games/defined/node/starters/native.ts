/** The program that `abax new` writes for C and for C++. */
export const NATIVE_STARTER = `// An entrant. Abax builds it: try it with abax check.
// position.board[row][column] is the board, if that is rows of integers. position.board_json is always there.
#include <stdlib.h>

#include "abax/games.h"

const char *getmove(AbaxPosition position) {
  // Put your search here, and return before abax_seconds_left() is 0. This one plays at random.
  // If the whole game has a budget, spend only a small part of abax_game_seconds_left().
  return position.legal_moves[rand() % position.legal_move_count];
}
`;
