/* What a Mancala entrant in C or C++ gets from #include "abax/mancala.h". */
#ifndef ABAX_MANCALA_H
#define ABAX_MANCALA_H
#ifdef __cplusplus
extern "C" {
#endif

enum { ABAX_MAX_BOWLS = 12, ABAX_MAX_MOVES = 2 * ABAX_MAX_BOWLS, ABAX_GAME_OVER = -1 };

typedef struct AbaxRules {
  int bowls, stones;
  int both_directions, skip_origin, extra_turn, end_at_majority; /* Each is 0 or 1. */
  enum { ABAX_SOW_OWN, ABAX_SOW_BOTH, ABAX_SOW_NONE } sown_stores;
  enum { ABAX_CAPTURE_OPPOSITE, ABAX_CAPTURE_EVEN_IF_EMPTY, ABAX_CAPTURE_NONE } capture;
  enum { ABAX_LEFTOVERS_OWNER, ABAX_LEFTOVERS_EMPTIED, ABAX_LEFTOVERS_NOBODY } leftovers;
  long long quiet_limit;
  int relay; /* 0 or 1. */
} AbaxRules;

typedef struct AbaxPosition {
  const AbaxRules *rules;
  int player;                   /* Who moves: 0, 1 or ABAX_GAME_OVER. */
  int stores[2];                /* By player. */
  int bowls[2][ABAX_MAX_BOWLS]; /* By player, then from bowl a, which is next to that player's store. */
  int quiet_moves;              /* The moves since a stone entered a store. */
} AbaxPosition;

typedef struct AbaxMove {
  int bowl;       /* 0 is bowl a. */
  char direction; /* 'l' is counterclockwise, towards bowl a and the store; 'r' is clockwise. */
} AbaxMove;

/* You write this. */
AbaxMove getmove(AbaxPosition position);

/* Fills `moves`, which needs room for ABAX_MAX_MOVES, and returns how many there are. */
int abax_legal_moves(AbaxPosition position, AbaxMove *moves);
/* The position after a legal move. */
AbaxPosition abax_play(AbaxPosition position, AbaxMove move);

/* Becomes 1 when the move's time is used up. Return your best move then, within the last chance. */
int abax_time_is_up(void);
/* The CPU time that this move is allowed. */
double abax_seconds(void);
/* What is left of that time, by the clock that you are charged by. It is never negative. */
double abax_seconds_left(void);
/* The CPU time that was left for the whole game when this move began. Infinity if there is no such budget. */
double abax_game_seconds_left(void);
/* For your own random generator. rand() is seeded with it already. */
unsigned abax_seed(void);

#ifdef __cplusplus
}
#endif
#endif
