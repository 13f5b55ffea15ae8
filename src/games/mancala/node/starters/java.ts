/** The Java program that `abax new` writes. */
export const JAVA_STARTER = `// A Mancala entrant. Abax builds it: try it with abax check. The class may have any name.
// position.stores[player] and position.bowls[player][bowl] hold the stones. Bowl 0 is next to its player's store.
import abax.*;

public class Entrant {
  public AbaxMove getmove(AbaxPosition position) {
    AbaxMove best = null;
    // Put your search here. This one looks one move ahead, for the fullest store.
    int mostStones = -1;
    for (AbaxMove move : position.legalMoves()) {
      int stones = position.play(move).stores[position.player];
      if (stones > mostStones) {
        best = move;
        mostStones = stones;
      }
      // When time is nearly up, return the best move so far.
      if (Abax.secondsLeft() < Abax.seconds() / 10) break;
    }
    return best;
  }
}
`;
