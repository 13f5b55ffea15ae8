/* Speaks the protocol for a C or C++ entrant. A second thread reads the requests, so the last chance needs no signal. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

enum { LINE_BYTES = 4096, MOVE_BYTES = 64 };

/* The game's adapter defines these. The second returns 0 if what getmove gave does not have the form of a move. */
void abax_read_setting(const char *name, const char *value);
int abax_ask_for_move(int player, const char *position, char *move, size_t move_bytes);

static FILE *requests, *replies;
static unsigned seed;
static double seconds;
static atomic_int time_is_up;

/* The request that has been read and not yet taken, or an empty string. */
static char next_request[LINE_BYTES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

int abax_time_is_up(void) { return atomic_load_explicit(&time_is_up, memory_order_relaxed); }
double abax_seconds(void) { return seconds; }
unsigned abax_seed(void) { return seed; }

static void reply(const char *word, const char *rest) {
  fflush(stdout);
  fprintf(replies, "@abax %s %s\n", word, rest);
  fflush(replies);
}

/* This runs before the entrant's static initialisers, so that they too are seeded and cannot read the requests. */
__attribute__((constructor(101))) static void start(void) {
  signal(SIGINT, SIG_IGN);
  requests = fdopen(dup(0), "r");
  replies = fdopen(dup(1), "w");
  char line[LINE_BYTES];
  if (!requests || !replies || !freopen(NULL_DEVICE, "r", stdin) || !fgets(line, sizeof line, requests)) _exit(1);
  /* What was printed before a crash must reach the log. */
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  sscanf(line, "start %*d %u %lf", &seed, &seconds);
  for (char *word = strtok(line, " \r\n"); word; word = strtok(NULL, " \r\n")) {
    char *equals = strchr(word, '=');
    if (!equals) continue;
    *equals = '\0';
    abax_read_setting(word, equals + 1);
  }
  srand(seed);
  reply("loading", "");
}

static int is_last_chance(const char *request) { return strncmp(request, "getfinalmove ", 13) == 0; }

static void *read_requests(void *unused) {
  char line[LINE_BYTES];
  while (fgets(line, sizeof line, requests)) {
    time_is_up = is_last_chance(line);
    pthread_mutex_lock(&lock);
    while (next_request[0]) pthread_cond_wait(&changed, &lock);
    strcpy(next_request, line);
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
  }
  _exit(0);
  return unused;
}

static void take_request(char *line) {
  pthread_mutex_lock(&lock);
  while (!next_request[0]) pthread_cond_wait(&changed, &lock);
  strcpy(line, next_request);
  next_request[0] = '\0';
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
}

int main(void) {
  pthread_t reader;
  if (pthread_create(&reader, NULL, read_requests, NULL) != 0) return 1;
  reply("ready", "final");
  char line[LINE_BYTES], move[MOVE_BYTES] = "", answer[2 * MOVE_BYTES];
  for (;;) {
    take_request(line);
    int id = 0, player = 0, position_start = 0;
    sscanf(line, "%*s %d %d %*s %n", &id, &player, &position_start);
    if (is_last_chance(line)) {
      /* getmove has returned by now, and its move is the answer. */
      reply("stopped", "");
    } else if (!abax_ask_for_move(player, line + position_start, move, sizeof move)) {
      reply("illegal", move);
      continue;
    }
    /* Once time is up the referee wants an answer to the next request instead. */
    if (time_is_up && !is_last_chance(line)) continue;
    snprintf(answer, sizeof answer, "%d %s", id, move);
    reply("move", answer);
  }
}
