// What a Java entrant gets from `import abax.*`, in every game but Mancala.
package abax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

public final class AbaxPosition {
  /** Who moves: 0 or 1. */
  public final int player;
  /** Each setting as text, such as "7" or "true". */
  public final Map<String, String> rules;
  /** By player. */
  public final double[] scores;
  public final List<String> legalMoves;
  /** Since the start. */
  public final List<String> moves;
  public final String boardJson;
  /** The board, if it is rows of integers. One list of integers is one row. Otherwise it is null. */
  public final int[][] board;

  AbaxPosition(int player, Map<String, String> rules, Iterator<String> words) {
    this.player = player;
    this.rules = rules;
    scores = new double[] {Double.parseDouble(words.next()), Double.parseDouble(words.next())};
    legalMoves = takeCounted(words);
    moves = takeCounted(words);
    boardJson = words.next();
    board = rowsOf(boardJson);
  }

  private static List<String> takeCounted(Iterator<String> words) {
    List<String> items = new ArrayList<>();
    for (int count = Integer.parseInt(words.next()); count > 0; count--) items.add(words.next());
    return items;
  }

  private static int[][] rowsOf(String json) {
    if (!json.startsWith("[") || json.equals("[]")) return null;
    boolean isNested = json.startsWith("[[") && json.endsWith("]]");
    int brackets = isNested ? 2 : 1;
    String inside = json.substring(brackets, json.length() - brackets);
    String[] lines = isNested ? inside.split("\\],\\[", -1) : new String[] {inside};
    int[][] rows = new int[lines.length][];
    try {
      for (int row = 0; row < lines.length; row++) rows[row] = integersOf(lines[row]);
    } catch (NumberFormatException notAnInteger) {
      return null;
    }
    return rows;
  }

  private static int[] integersOf(String line) {
    String[] cells = line.isEmpty() ? new String[0] : line.split(",");
    int[] integers = new int[cells.length];
    for (int i = 0; i < cells.length; i++) integers[i] = Integer.parseInt(cells[i]);
    return integers;
  }
}

/** Translates between the protocol's text and those values, for java-host.java. */
final class Adapter {
  /** What getmove may be declared to return. A message names the first. */
  static final List<Class<?>> MOVE_TYPES = List.of(String.class, int.class);

  private final Map<String, String> rules;

  Adapter(Map<String, String> settings) {
    rules = Map.copyOf(settings);
  }

  AbaxPosition parsePosition(int player, String text) {
    return new AbaxPosition(player, rules, Arrays.asList(text.split(" ")).iterator());
  }

  /** Null if it has the form of a move. */
  String describeFault(Object move) {
    return move == null ? "getmove returned null" : null;
  }
}
