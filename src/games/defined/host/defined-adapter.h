/* What an entrant in C or C++ gets from #include "abax/games.h", in every game but Mancala. */
#ifndef ABAX_GAMES_H
#define ABAX_GAMES_H
#ifdef __cplusplus
extern "C" {
#endif

/* What it points to lasts until the next call of getmove. */
typedef struct AbaxPosition {
  int player;       /* Who moves: 0 or 1. */
  double scores[2]; /* By player. */
  int legal_move_count;
  const char **legal_moves;
  int move_count;
  const char **moves; /* Since the start. */
  /* The board, if it is rows of integers. One list of integers is one row. Otherwise there are no rows. */
  int row_count;
  int *row_lengths;
  int **board;
  const char *board_json;
} AbaxPosition;

/* You write this. It returns one of the legal moves. */
const char *getmove(AbaxPosition position);

/* A setting of the rules as text, such as "7" or "true". NULL if the game has none of that name. */
const char *abax_rule(const char *name);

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
