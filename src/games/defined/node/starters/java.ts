/** The Java program that `abax new` writes. */
export const JAVA_STARTER = `// An entrant. Abax builds it: try it with abax check. The class may have any name.
// position.board[row][column] is the board, if that is rows of integers. position.boardJson is always there.
import abax.*;
import java.util.Random;

public class Entrant {
  private final Random random = new Random(Abax.seed());

  public String getmove(AbaxPosition position) {
    // Put your search here, and return before Abax.secondsLeft() is 0. This one plays at random.
    // If the whole game has a budget, spend only a small part of Abax.gameSecondsLeft().
    return position.legalMoves.get(random.nextInt(position.legalMoves.size()));
  }
}
`;
