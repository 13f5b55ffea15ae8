/* Mancala for native-host.c: the protocol's text as the values of abax/mancala.h, and the rules of play. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abax/mancala.h"

static AbaxRules game_rules;

void abax_read_setting(const char *name, const char *value) {
#define NAMED(text) (strcmp(name, text) == 0)
#define IS(text) (strcmp(value, text) == 0)
  if (NAMED("bowls")) game_rules.bowls = atoi(value);
  if (NAMED("stones")) game_rules.stones = atoi(value);
  if (NAMED("directions")) game_rules.both_directions = IS("both");
  if (NAMED("skipOrigin")) game_rules.skip_origin = IS("true");
  if (NAMED("relay")) game_rules.relay = IS("true");
  if (NAMED("extraTurn")) game_rules.extra_turn = IS("true");
  if (NAMED("endAtMajority")) game_rules.end_at_majority = IS("true");
  if (NAMED("quietLimit")) game_rules.quiet_limit = atoll(value);
  if (NAMED("sownStores") && IS("both")) game_rules.sown_stores = ABAX_SOW_BOTH;
  if (NAMED("sownStores") && IS("none")) game_rules.sown_stores = ABAX_SOW_NONE;
  if (NAMED("capture") && IS("even-if-empty")) game_rules.capture = ABAX_CAPTURE_EVEN_IF_EMPTY;
  if (NAMED("capture") && IS("none")) game_rules.capture = ABAX_CAPTURE_NONE;
  if (NAMED("leftovers") && IS("emptied")) game_rules.leftovers = ABAX_LEFTOVERS_EMPTIED;
  if (NAMED("leftovers") && IS("nobody")) game_rules.leftovers = ABAX_LEFTOVERS_NOBODY;
}

static int next_number(char **text) { return (int)strtol(*text + strcspn(*text, "0123456789"), text, 10); }

int abax_ask_for_move(int player, const char *text, char *answer, size_t answer_bytes) {
  char *rest = (char *)text;
  AbaxPosition position = {.rules = &game_rules, .player = player};
  position.quiet_moves = next_number(&rest);
  position.stores[0] = next_number(&rest);
  position.stores[1] = next_number(&rest);
  for (int bowl = 0; bowl < game_rules.bowls; bowl++) position.bowls[0][bowl] = next_number(&rest);
  for (int bowl = game_rules.bowls - 1; bowl >= 0; bowl--) position.bowls[1][bowl] = next_number(&rest);

  AbaxMove move = getmove(position);
  if (move.bowl < 0 || move.bowl >= game_rules.bowls) {
    snprintf(answer, answer_bytes, "getmove returned bowl %d, not 0 to %d", move.bowl, game_rules.bowls - 1);
    return 0;
  }
  if (move.direction != 'l' && move.direction != 'r') {
    snprintf(answer, answer_bytes, "getmove returned a direction that is not 'l' or 'r'");
    return 0;
  }
  snprintf(answer, answer_bytes, "%c%c", 'a' + move.bowl, move.direction);
  return 1;
}

int abax_legal_moves(AbaxPosition position, AbaxMove *moves) {
  int count = 0;
  for (int bowl = 0; position.player != ABAX_GAME_OVER && bowl < position.rules->bowls; bowl++) {
    if (position.bowls[position.player][bowl] == 0) continue;
    moves[count++] = (AbaxMove){bowl, 'l'};
    if (position.rules->both_directions) moves[count++] = (AbaxMove){bowl, 'r'};
  }
  return count;
}

static void end_if_over(AbaxPosition *position) {
  const AbaxRules *rules = position->rules;
  int rows[2] = {0, 0};
  for (int side = 0; side < 2; side++) {
    for (int bowl = 0; bowl < rules->bowls; bowl++) rows[side] += position->bowls[side][bowl];
  }
  int row_is_empty = rows[0] == 0 || rows[1] == 0;
  int decided = rules->end_at_majority && abs(position->stores[0] - position->stores[1]) > rows[0] + rows[1];
  if (!row_is_empty && !decided && position->quiet_moves < rules->quiet_limit) return;
  position->player = ABAX_GAME_OVER;
  if (row_is_empty && rules->leftovers == ABAX_LEFTOVERS_NOBODY) return;
  int swapped = row_is_empty && rules->leftovers == ABAX_LEFTOVERS_EMPTIED;
  for (int side = 0; side < 2; side++) position->stores[side] += rows[swapped ? 1 - side : side];
  memset(position->bowls, 0, sizeof position->bowls);
}

/* Pits are counted counterclockwise: the mover's bowls from last to a, the mover's store, then the same for the other. */
static inline int *stones_in(AbaxPosition *position, int pit) {
  const int mover = position->player, own_store = position->rules->bowls, other_store = 2 * own_store + 1;
  if (pit < own_store) return &position->bowls[mover][own_store - 1 - pit];
  if (pit == own_store) return &position->stores[mover];
  return pit < other_store ? &position->bowls[1 - mover][other_store - 1 - pit] : &position->stores[1 - mover];
}

AbaxPosition abax_play(AbaxPosition position, AbaxMove move) {
  const AbaxRules *rules = position.rules;
  const int mover = position.player, other = 1 - mover;
  const int own_store = rules->bowls, other_store = 2 * rules->bowls + 1, pits = other_store + 1;
  const int step = move.direction == 'l' ? 1 : pits - 1;
  const int stored = position.stores[0] + position.stores[1];
  int pit = own_store - 1 - move.bowl;
  do {
    const int origin = pit;
    int stones = *stones_in(&position, origin);
    *stones_in(&position, origin) = 0;
    while (stones > 0) {
      pit = (pit + step) % pits;
      if (pit == origin && rules->skip_origin) continue;
      if (pit == own_store && rules->sown_stores == ABAX_SOW_NONE) continue;
      if (pit == other_store && rules->sown_stores != ABAX_SOW_BOTH) continue;
      ++*stones_in(&position, pit);
      stones--;
    }
  } while (rules->relay && pit != own_store && pit != other_store && *stones_in(&position, pit) > 1);
  if (pit < own_store && rules->capture != ABAX_CAPTURE_NONE) {
    int *last = &position.bowls[mover][own_store - 1 - pit], *facing = &position.bowls[other][pit];
    if (*last == 1 && (*facing > 0 || rules->capture == ABAX_CAPTURE_EVEN_IF_EMPTY)) {
      position.stores[mover] += *last + *facing;
      *last = *facing = 0;
    }
  }
  position.quiet_moves = position.stores[0] + position.stores[1] > stored ? 0 : position.quiet_moves + 1;
  position.player = rules->extra_turn && pit == own_store ? mover : other;
  end_if_over(&position);
  return position;
}
