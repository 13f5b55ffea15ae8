/* `run-script FILE NODES CACHE`: plays a script of script.ts on BuDDy, or on CUDD with -DCUDD, and prints what run-script.js does. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int variables;

#ifdef CUDD
#include <cudd.h>
typedef DdNode *Function;
static DdManager *dd;
static Function state;
static int *to_state;

/* CUDD sizes its own tables. */
static void start(int nodes, int cache) { dd = Cudd_Init(variables, 0, CUDD_UNIQUE_SLOTS, CUDD_CACHE_SLOTS, (size_t)4 << 30); }
static Function keep(Function f) { return Cudd_Ref(f), f; }
static void release(Function f) { Cudd_RecursiveDeref(dd, f); }
static Function constant(int value) { return value ? Cudd_ReadOne(dd) : Cudd_ReadLogicZero(dd); }
static Function variable(int v) { return Cudd_bddIthVar(dd, v); }
static Function not(Function f) { return Cudd_Not(f); }
static Function and(Function f, Function g) { return Cudd_bddAnd(dd, f, g); }
static Function or(Function f, Function g) { return Cudd_bddOr(dd, f, g); }
static Function xor(Function f, Function g) { return Cudd_bddXor(dd, f, g); }
static Function ite(Function f, Function g, Function h) { return Cudd_bddIte(dd, f, g, h); }
static void auto_sift(void) { Cudd_AutodynEnable(dd, CUDD_REORDER_SIFT); }
static void prepare_renaming(void) {
  to_state = malloc(variables * sizeof(int));
  for (int v = 0; v < variables; v++) to_state[v] = v & ~1;
}
static Function and_exists(Function f, Function g) { return Cudd_bddAndAbstract(dd, f, g, state); }
static Function to_current(Function f) { return Cudd_bddPermute(dd, f, to_state); }
static int count_nodes(Function *functions, int count) { return Cudd_SharingSize(functions, count) - 1; }
static double log2_count(Function f) { return log2(Cudd_CountMinterm(dd, f, variables)); }
/* Only a script with ZDDs pays for their variables. */
static Function family(int has_empty_set) {
  if (Cudd_ReadZddSize(dd) < variables) Cudd_zddVarsFromBddVars(dd, 1);
  return has_empty_set ? Cudd_ReadOne(dd) : Cudd_ReadZero(dd);
}
#else
#include <bdd.h>
typedef BDD Function;
static Function state;
static bddPair *to_state;

static void start(int nodes, int cache) {
  bdd_init(nodes, cache);
  bdd_gbc_hook(NULL);
  /* By default a full table grows by only 50,000 nodes, and so is collected over and over. */
  bdd_setmaxincrease(1 << 24);
  bdd_setvarnum(variables);
}
static Function keep(Function f) { return bdd_addref(f); }
static void release(Function f) { bdd_delref(f); }
static Function constant(int value) { return value ? bddtrue : bddfalse; }
static Function variable(int v) { return bdd_ithvar(v); }
static Function not(Function f) { return bdd_not(f); }
static Function and(Function f, Function g) { return bdd_and(f, g); }
static Function or(Function f, Function g) { return bdd_or(f, g); }
static Function xor(Function f, Function g) { return bdd_xor(f, g); }
static Function ite(Function f, Function g, Function h) { return bdd_ite(f, g, h); }
static void auto_sift(void) { bdd_varblockall(), bdd_autoreorder(BDD_REORDER_SIFT); }
static void prepare_renaming(void) {
  to_state = bdd_newpair();
  for (int v = 0; v < variables; v += 2) bdd_setpair(to_state, v + 1, v);
}
static Function and_exists(Function f, Function g) { return bdd_appex(f, g, bddop_and, state); }
static Function to_current(Function f) { return bdd_replace(f, to_state); }
static int count_nodes(Function *functions, int count) { return bdd_anodecount(functions, count); }
static double log2_count(Function f) { return bdd_satcountln(f); }
#endif

static void assign(Function *target, Function value) {
  keep(value);
  release(*target);
  *target = value;
}

static Function reach(Function reached, Function transitions) {
  state = keep(constant(1));
  for (int v = variables - 2; v >= 0; v -= 2) assign(&state, and(variable(v), state));
  prepare_renaming();
  keep(reached);
  for (;;) {
    Function more = keep(and_exists(reached, transitions));
    assign(&more, to_current(more));
    assign(&more, or(more, reached));
    release(reached);
    if (more == reached) return more;
    reached = more;
  }
}

static double seconds_since(clock_t before) { return (double)(clock() - before) / CLOCKS_PER_SEC; }

int main(int argc, char **argv) {
  FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 2;
  fseek(file, 0, SEEK_END);
  size_t length = ftell(file) / sizeof(int);
  rewind(file);
  int *words = malloc(length * sizeof(int)), reports = 0;
  if (fread(words, sizeof(int), length, file) != length) return 2;
  variables = words[0];
  Function *slots = malloc(words[1] * sizeof(Function)), *reported = malloc(length * sizeof(Function));

  clock_t before = clock();
  start(atoi(argv[2]), atoi(argv[3]));
  for (int *at = words + 2; at < words + length; at += 5) {
    Function *slot = slots + at[1];
    int a = at[2], b = at[3], c = at[4];
    switch (at[0]) {
      case 0: *slot = keep(constant(a)); break;
      case 1: *slot = keep(variable(a)); break;
      case 2: *slot = keep(not(slots[a])); break;
      case 3: *slot = keep(and(slots[a], slots[b])); break;
      case 4: *slot = keep(or(slots[a], slots[b])); break;
      case 5: *slot = keep(xor(slots[a], slots[b])); break;
      case 6: *slot = keep(ite(slots[a], slots[b], slots[c])); break;
      case 7: release(*slot); break;
      case 8: auto_sift(); break;
      case 9: *slot = reach(slots[a], slots[b]); break;
#ifdef CUDD
      case 11: *slot = keep(family(a)); break;
      case 12: *slot = keep(Cudd_zddUnion(dd, slots[a], slots[b])); break;
      case 13: *slot = keep(Cudd_zddSubset0(dd, slots[a], b)); break;
      case 14: *slot = keep(Cudd_zddChange(dd, slots[a], b)); break;
      case 15: Cudd_RecursiveDerefZdd(dd, *slot); break;
      case 16:
        printf("%f ", seconds_since(before));
        printf("%d %.12g\n", Cudd_zddDagSize(*slot), log2(Cudd_zddCountDouble(dd, *slot)) - variables);
        return 0;
#endif
      default: reported[reports++] = *slot;
    }
  }
  double seconds = seconds_since(before);
  printf("%f %d", seconds, count_nodes(reported, reports));
  for (int i = 0; i < reports; i++) printf(" %.12g", reported[i] == constant(0) ? 1 : log2_count(reported[i]) - variables);
  printf("\n");
  return 0;
}
