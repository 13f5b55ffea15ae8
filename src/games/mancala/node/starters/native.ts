/** The program that `abax new` writes for C and for C++. */
export const NATIVE_STARTER = `// A Mancala entrant. Abax builds it: try it with abax check.
// position.stores[player] and position.bowls[player][bowl] hold the stones. Bowl 0 is next to its player's store.
#include "abax/mancala.h"

AbaxMove getmove(AbaxPosition position) {
  AbaxMove moves[ABAX_MAX_MOVES];
  int count = abax_legal_moves(position, moves);
  AbaxMove best = moves[0];
  // Put your search here. This one looks one move ahead, for the fullest store.
  int most_stones = -1;
  // When time is nearly up, return the best move so far.
  for (int i = 0; i < count && abax_seconds_left() > abax_seconds() / 10; i++) {
    int stones = abax_play(position, moves[i]).stores[position.player];
    if (stones > most_stones) {
      best = moves[i];
      most_stones = stones;
    }
  }
  return best;
}
`;
