// What a Mancala entrant in Java gets from `import abax.*`. java-builder.java allows several public classes in a file.
package abax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** The settings, with the names and values that the manual gives them. */
public final class AbaxRules {
  public final int bowls, stones;
  public final String directions, sownStores, capture, leftovers;
  public final boolean skipOrigin, relay, extraTurn, endAtMajority;
  public final long quietLimit;

  AbaxRules(Map<String, String> settings) {
    bowls = Integer.parseInt(settings.get("bowls"));
    stones = Integer.parseInt(settings.get("stones"));
    directions = settings.get("directions").intern();
    sownStores = settings.get("sownStores").intern();
    capture = settings.get("capture").intern();
    leftovers = settings.get("leftovers").intern();
    skipOrigin = Boolean.parseBoolean(settings.get("skipOrigin"));
    relay = Boolean.parseBoolean(settings.get("relay"));
    extraTurn = Boolean.parseBoolean(settings.get("extraTurn"));
    endAtMajority = Boolean.parseBoolean(settings.get("endAtMajority"));
    quietLimit = Long.parseLong(settings.get("quietLimit"));
  }
}

public final class AbaxMove {
  /** 0 is bowl a. */
  public final int bowl;
  /** 'l' is counterclockwise, towards bowl a and the store; 'r' is clockwise. */
  public final char direction;

  public AbaxMove(int bowl, char direction) {
    this.bowl = bowl;
    this.direction = direction;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof AbaxMove && ((AbaxMove) other).bowl == bowl && ((AbaxMove) other).direction == direction;
  }

  @Override
  public int hashCode() {
    return 256 * bowl + direction;
  }

  @Override
  public String toString() {
    return "" + (char) ('a' + bowl) + direction;
  }
}

public final class AbaxPosition {
  public static final int GAME_OVER = -1;

  public final AbaxRules rules;
  /** Who moves: 0, 1 or GAME_OVER. */
  public int player;
  /** By player. */
  public final int[] stores;
  /** By player, then from bowl a, which is next to that player's store. */
  public final int[][] bowls;
  /** The moves since a stone entered a store. */
  public int quietMoves;

  AbaxPosition(AbaxRules rules, int[] stores, int[][] bowls) {
    this.rules = rules;
    this.stores = stores;
    this.bowls = bowls;
  }

  public List<AbaxMove> legalMoves() {
    List<AbaxMove> moves = new ArrayList<>();
    for (int bowl = 0; player != GAME_OVER && bowl < rules.bowls; bowl++) {
      if (bowls[player][bowl] == 0) continue;
      moves.add(new AbaxMove(bowl, 'l'));
      if (rules.directions.equals("both")) moves.add(new AbaxMove(bowl, 'r'));
    }
    return moves;
  }

  /** The position after a legal move. This one does not change. */
  public AbaxPosition play(AbaxMove move) {
    if (player == GAME_OVER || bowls[player][move.bowl] == 0) {
      throw new IllegalArgumentException(move + " is not a legal move");
    }
    AbaxPosition next = new AbaxPosition(rules, stores.clone(), new int[][] {bowls[0].clone(), bowls[1].clone()});
    int lastPit = rules.bowls - 1 - move.bowl;
    do {
      lastPit = next.sow(player, lastPit, move.direction);
    } while (rules.relay && next.isRelay(player, lastPit));
    if (lastPit < rules.bowls) next.capture(player, rules.bowls - 1 - lastPit);
    next.quietMoves = next.stores[0] + next.stores[1] > stores[0] + stores[1] ? 0 : quietMoves + 1;
    next.player = rules.extraTurn && lastPit == rules.bowls ? player : 1 - player;
    next.endIfOver();
    return next;
  }

  /** Pits are counted counterclockwise: the mover's bowls from last to a, the mover's store, then the other's. */
  private int sow(int mover, int origin, char direction) {
    int ownStore = rules.bowls;
    int otherStore = 2 * rules.bowls + 1;
    int step = direction == 'l' ? 1 : otherStore;
    int[] row = bowls[origin < ownStore ? mover : 1 - mover];
    int bowl = (origin < ownStore ? ownStore : otherStore) - 1 - origin;
    int stones = row[bowl];
    row[bowl] = 0;
    int pit = origin;
    while (stones > 0) {
      pit = (pit + step) % (otherStore + 1);
      if (pit == origin && rules.skipOrigin) continue;
      if (pit == ownStore && rules.sownStores.equals("none")) continue;
      if (pit == otherStore && !rules.sownStores.equals("both")) continue;
      if (pit < ownStore) bowls[mover][ownStore - 1 - pit]++;
      else if (pit == ownStore) stores[mover]++;
      else if (pit < otherStore) bowls[1 - mover][otherStore - 1 - pit]++;
      else stores[1 - mover]++;
      stones--;
    }
    return pit;
  }

  /** Whether the last stone fell into a bowl that already held stones. */
  private boolean isRelay(int mover, int lastPit) {
    if (lastPit < rules.bowls) return bowls[mover][rules.bowls - 1 - lastPit] > 1;
    return lastPit > rules.bowls && lastPit <= 2 * rules.bowls && bowls[1 - mover][2 * rules.bowls - lastPit] > 1;
  }

  private void capture(int mover, int bowl) {
    int facing = rules.bowls - 1 - bowl;
    if (bowls[mover][bowl] != 1 || rules.capture.equals("none")) return;
    if (bowls[1 - mover][facing] == 0 && !rules.capture.equals("even-if-empty")) return;
    stores[mover] += 1 + bowls[1 - mover][facing];
    bowls[mover][bowl] = 0;
    bowls[1 - mover][facing] = 0;
  }

  private void endIfOver() {
    int[] rows = new int[2];
    for (int side = 0; side < 2; side++) {
      for (int stones : bowls[side]) rows[side] += stones;
    }
    boolean rowIsEmpty = rows[0] == 0 || rows[1] == 0;
    boolean decided = rules.endAtMajority && Math.abs(stores[0] - stores[1]) > rows[0] + rows[1];
    if (!rowIsEmpty && !decided && quietMoves < rules.quietLimit) return;
    player = GAME_OVER;
    String leftovers = rowIsEmpty ? rules.leftovers : "owner";
    if (leftovers.equals("nobody")) return;
    for (int side = 0; side < 2; side++) {
      stores[side] += rows[leftovers.equals("emptied") ? 1 - side : side];
      Arrays.fill(bowls[side], 0);
    }
  }
}

/** Translates between the protocol's text and those values, for java-host.java. */
final class Adapter {
  /** What getmove may be declared to return. */
  static final List<Class<?>> MOVE_TYPES = List.of(AbaxMove.class);

  private final AbaxRules rules;

  Adapter(Map<String, String> settings) {
    rules = new AbaxRules(settings);
  }

  AbaxPosition parsePosition(int player, String text) {
    StringTokenizer numbers = new StringTokenizer(text, " ()");
    AbaxPosition position = new AbaxPosition(rules, new int[2], new int[2][rules.bowls]);
    position.player = player;
    position.quietMoves = Integer.parseInt(numbers.nextToken());
    for (int side = 0; side < 2; side++) position.stores[side] = Integer.parseInt(numbers.nextToken());
    for (int bowl = 0; bowl < rules.bowls; bowl++) position.bowls[0][bowl] = Integer.parseInt(numbers.nextToken());
    for (int bowl = rules.bowls - 1; bowl >= 0; bowl--) position.bowls[1][bowl] = Integer.parseInt(numbers.nextToken());
    return position;
  }

  /** Null if it has the form of a move. */
  String describeFault(Object returned) {
    AbaxMove move = (AbaxMove) returned;
    if (move == null) return "getmove returned null";
    if (move.bowl < 0 || move.bowl >= rules.bowls) {
      return "getmove returned bowl " + move.bowl + ", not 0 to " + (rules.bowls - 1);
    }
    return move.direction == 'l' || move.direction == 'r' ? null : "getmove returned a direction that is not 'l' or 'r'";
  }
}
