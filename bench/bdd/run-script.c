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
typedef int *Renaming;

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
static void sift(void) { Cudd_ReduceHeap(dd, CUDD_REORDER_SIFT_CONVERGE, 0); }
static Function exists(Function f, Function set) { return Cudd_bddExistAbstract(dd, f, set); }
static Function forall(Function f, Function set) { return Cudd_bddUnivAbstract(dd, f, set); }
static Function and_exists(Function f, Function g, Function set) { return Cudd_bddAndAbstract(dd, f, g, set); }
static Renaming from_next(Function set) {
  Renaming renaming = malloc(variables * sizeof(int));
  for (int v = 0; v < variables; v++) renaming[v] = v;
  for (; set != constant(1); set = Cudd_T(set)) renaming[Cudd_NodeReadIndex(set) + 1] = Cudd_NodeReadIndex(set);
  return renaming;
}
static Function renamed(Function f, Renaming renaming) { return Cudd_bddPermute(dd, f, renaming); }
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
typedef bddPair *Renaming;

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
static void sift(void) { bdd_varblockall(), bdd_reorder(BDD_REORDER_SIFTITE); }
static Function exists(Function f, Function set) { return bdd_exist(f, set); }
static Function forall(Function f, Function set) { return bdd_forall(f, set); }
static Function and_exists(Function f, Function g, Function set) { return bdd_appex(f, g, bddop_and, set); }
static Renaming from_next(Function set) {
  Renaming renaming = bdd_newpair();
  for (; set != bddtrue; set = bdd_high(set)) bdd_setpair(renaming, bdd_var(set) + 1, bdd_var(set));
  return renaming;
}
static Function renamed(Function f, Renaming renaming) { return bdd_replace(f, renaming); }
static int count_nodes(Function *functions, int count) { return bdd_anodecount(functions, count); }
static double log2_count(Function f) { return bdd_satcountln(f); }
#endif

static void assign(Function *target, Function value) {
  keep(value);
  release(*target);
  *target = value;
}

static double seconds_since(clock_t before) { return (double)(clock() - before) / CLOCKS_PER_SEC; }

int main(int argc, char **argv) {
  FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 2;
  fseek(file, 0, SEEK_END);
  size_t length = ftell(file) / sizeof(int);
  rewind(file);
  int *words = malloc(length * sizeof(int)), reports = 0, finals = 0;
  if (fread(words, sizeof(int), length, file) != length) return 2;
  variables = words[0];
  Function *slots = malloc(words[1] * sizeof(Function)), *reported = malloc(length * sizeof(Function));
  Function *final = malloc(length * sizeof(Function));
  Renaming *renamings = calloc(words[1], sizeof(Renaming));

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
      case 9:
        if (*slot != slots[a]) at -= b + 5;
        release(*slot);
        *slot = slots[a];
        break;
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
      case 17: *slot = keep(constant(1)); break;
      case 18: assign(slot, and(variable(a), *slot)); break;
      case 19: *slot = keep(exists(slots[a], slots[b])); break;
      case 20: *slot = keep(forall(slots[a], slots[b])); break;
      case 21: *slot = keep(and_exists(slots[a], slots[b], slots[c])); break;
      case 22:
        if (!renamings[b]) renamings[b] = from_next(slots[b]);
        *slot = keep(renamed(slots[a], renamings[b]));
        break;
      case 23: sift(); break;
      case 24: final[finals++] = *slot; break;
      default: final[finals++] = reported[reports++] = *slot;
    }
  }
  double seconds = seconds_since(before);
  printf("%f %d", seconds, count_nodes(final, finals));
  for (int i = 0; i < reports; i++) printf(" %.12g", reported[i] == constant(0) ? 1 : log2_count(reported[i]) - variables);
  printf("\n");
  return 0;
}
