/* `buddy queens|cube N TABLE CACHE`: builds on BuDDy what src/bdd/puzzles/ builds, and prints its count and nodes. */
#include <bdd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 64 };

/* Replaces a referenced diagram. */
static void assign(BDD *target, BDD value) {
  bdd_addref(value);
  bdd_delref(*target);
  *target = value;
}

/* Built from the bottom up, as Abax does. */
static BDD safe_queen(int n, int row, int column) {
  BDD f = bddtrue;
  for (int cell = n * n - 1; cell >= 0; cell--) {
    int down = abs(cell / n - row), across = abs(cell % n - column);
    if (down == 0 && across == 0) assign(&f, bdd_and(f, bdd_ithvar(cell)));
    else if (down == 0 || across == 0 || down == across) assign(&f, bdd_and(f, bdd_nithvar(cell)));
  }
  return f;
}

static BDD queens(int n) {
  BDD board = bddtrue;
  for (int row = 0; row < n; row++) {
    BDD any = bddfalse;
    for (int column = 0; column < n; column++) {
      BDD queen = safe_queen(n, row, column);
      assign(&any, bdd_or(any, queen));
      bdd_delref(queen);
    }
    assign(&board, bdd_and(board, any));
    bdd_delref(any);
  }
  return board;
}

static BDD exactly(int k) {
  BDD ways[CELLS + 1];
  for (int j = 0; j <= k; j++) ways[j] = j == 0 ? bddtrue : bddfalse;
  for (int cell = CELLS - 1; cell >= 0; cell--) {
    for (int j = k; j >= 0; j--) assign(&ways[j], bdd_ite(bdd_ithvar(cell), j > 0 ? ways[j - 1] : bddfalse, ways[j]));
  }
  for (int j = 0; j < k; j++) bdd_delref(ways[j]);
  return ways[k];
}

static BDD not_all_equal(const char *family, int i, int j, int k) {
  BDD any = bddfalse, all = bddtrue;
  for (int t = 0; t < 4; t++) {
    int cell = 0;
    for (const char *c = family; *c; c++) cell = 4 * cell + (*c == 'i' ? i : *c == 'j' ? j : *c == 'k' ? k : *c == 't' ? t : 3 - t);
    assign(&any, bdd_or(any, bdd_ithvar(cell)));
    assign(&all, bdd_and(all, bdd_ithvar(cell)));
  }
  assign(&any, bdd_apply(any, all, bddop_diff));
  bdd_delref(all);
  return any;
}

static int choices(const char *family, char index) { return strchr(family, index) ? 4 : 1; }

static BDD cube(int crosses) {
  const char *families[] = {"ijt", "itu", "itk", "itt", "tuu", "tut", "tju", "tjk", "tjt", "tuk", "ttk", "ttu", "ttt", NULL};
  BDD ties = exactly(crosses);
  for (const char **family = families; *family; family++)
    for (int i = 0; i < choices(*family, 'i'); i++)
      for (int j = 0; j < choices(*family, 'j'); j++)
        for (int k = 0; k < choices(*family, 'k'); k++) {
          BDD line = not_all_equal(*family, i, j, k);
          assign(&ties, bdd_and(ties, line));
          bdd_delref(line);
        }
  return ties;
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  int is_queens = strcmp(argv[1], "queens") == 0, n = atoi(argv[2]), table = atoi(argv[3]);
  bdd_init(table, atoi(argv[4]));
  bdd_gbc_hook(NULL);
  /* By default a full table grows by only 50,000 nodes, and so is collected over and over. */
  bdd_setmaxincrease(table);
  bdd_setvarnum(is_queens ? n * n : CELLS);
  BDD f = is_queens ? queens(n) : cube(n);
  printf("%.0f %d\n", bdd_satcount(f), bdd_nodecount(f));
  return 0;
}
