/* Speaks the protocol for a C or C++ entrant. A second thread reads the requests, so the last chance needs no signal. */
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

enum { SHORT_LINE_BYTES = 4096, MOVE_BYTES = 64 };

/* The game's adapter defines these. The second returns 0 if what getmove gave does not have the form of a move. */
void abax_read_setting(const char *name, const char *value);
int abax_ask_for_move(int player, const char *position, char *move, size_t move_bytes);

static FILE *requests, *replies;
static unsigned seed;
static int charges_wall_time;
static double seconds, deadline, game_seconds_left = INFINITY;
static atomic_int time_is_up;

/* The request that has been read and not yet taken, or NULL. */
static char *next_request;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

static double charged_seconds(void) {
  struct timespec now;
  clock_gettime(charges_wall_time ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + now.tv_nsec / 1e9;
}

double abax_seconds_left(void) {
  double left = deadline - charged_seconds();
  return left > 0 && !time_is_up ? left : 0;
}

int abax_time_is_up(void) { return atomic_load_explicit(&time_is_up, memory_order_relaxed); }
double abax_seconds(void) { return seconds; }
double abax_game_seconds_left(void) { return game_seconds_left; }
unsigned abax_seed(void) { return seed; }

static void reply(const char *word, const char *rest) {
  fflush(stdout);
  fprintf(replies, "@abax %s %s\n", word, rest);
  fflush(replies);
}

/* The next request, of any length, which the caller frees. The process ends with its input. */
static char *read_line(void) {
  char *line = NULL;
  size_t length = 0;
  for (size_t bytes = SHORT_LINE_BYTES; length == 0 || line[length - 1] != '\n'; bytes *= 2) {
    line = realloc(line, bytes);
    if (!line) _exit(1);
    if (!fgets(line + length, (int)(bytes - length), requests)) _exit(0);
    length += strlen(line + length);
  }
  return line;
}

/* This runs before the entrant's static initialisers, so that they too are seeded and cannot read the requests. */
__attribute__((constructor(101))) static void start(void) {
  signal(SIGINT, SIG_IGN);
  requests = fdopen(dup(0), "r");
  replies = fdopen(dup(1), "w");
  if (!requests || !replies || !freopen(NULL_DEVICE, "r", stdin)) _exit(1);
  char *line = read_line();
  /* What was printed before a crash must reach the log. */
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  sscanf(line, "start %*d %u %lf", &seed, &seconds);
  for (char *word = strtok(line, " \r\n"); word; word = strtok(NULL, " \r\n")) {
    char *equals = strchr(word, '=');
    if (!equals) continue;
    *equals = '\0';
    abax_read_setting(word, equals + 1);
  }
  free(line);
  const char *clock_name = getenv("ABAX_CLOCK");
  charges_wall_time = clock_name && strcmp(clock_name, "wall") == 0;
  srand(seed);
  reply("loading", "");
}

static int is_last_chance(const char *request) { return strncmp(request, "getfinalmove ", 13) == 0; }

static void *read_requests(void *unused) {
  for (;;) {
    char *line = read_line();
    time_is_up = is_last_chance(line);
    pthread_mutex_lock(&lock);
    while (next_request) pthread_cond_wait(&changed, &lock);
    next_request = line;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

static char *take_request(void) {
  pthread_mutex_lock(&lock);
  while (!next_request) pthread_cond_wait(&changed, &lock);
  char *line = next_request;
  next_request = NULL;
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
  return line;
}

static void answer(const char *request) {
  static char move[MOVE_BYTES];
  int id = 0, player = 0, position_start = 0;
  sscanf(request, "%*s %d %d %lf %n", &id, &player, &seconds, &position_start);
  deadline = charged_seconds() + seconds;
  if (is_last_chance(request)) {
    /* getmove has returned by now, and its move is the answer. */
    reply("stopped", "");
  } else if (!abax_ask_for_move(player, request + position_start, move, sizeof move)) {
    reply("illegal", move);
    return;
  }
  /* Once time is up the referee wants an answer to the next request instead. */
  if (time_is_up && !is_last_chance(request)) return;
  char id_and_move[2 * MOVE_BYTES];
  snprintf(id_and_move, sizeof id_and_move, "%d %s", id, move);
  reply("move", id_and_move);
}

int main(void) {
  pthread_t reader;
  if (pthread_create(&reader, NULL, read_requests, NULL) != 0) return 1;
  reply("ready", "final clock");
  for (;;) {
    char *request = take_request();
    if (sscanf(request, "clock %lf", &game_seconds_left) != 1) answer(request);
    free(request);
  }
}
