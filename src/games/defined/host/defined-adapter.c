/* A defined game for native-host.c: the protocol's text as the values of abax/games.h. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abax/games.h"

typedef struct Setting {
  char *name, *value;
  struct Setting *next;
} Setting;

static Setting *settings;

/* The memory that the latest position points into. */
static char *text_copy;
static const char **words;
static int *cells, *row_lengths, **rows;

static void *resized(void *memory, size_t count, size_t item_bytes) {
  memory = realloc(memory, count * item_bytes);
  if (memory) return memory;
  fputs("out of memory\n", stderr);
  exit(1);
}

void abax_read_setting(const char *name, const char *value) {
  Setting *setting = resized(NULL, 1, sizeof *setting);
  *setting = (Setting){strdup(name), strdup(value), settings};
  settings = setting;
}

const char *abax_rule(const char *name) {
  for (Setting *setting = settings; setting; setting = setting->next) {
    if (strcmp(setting->name, name) == 0) return setting->value;
  }
  return NULL;
}

/* Reads a row such as [1,2] into `row`, and moves `json` past it. Returns its length, or -1 if it is something else. */
static int read_row(const char **json, int *row) {
  if (**json != '[') return -1;
  char *rest = (char *)*json + 1;
  int length = 0;
  while (*rest != ']') {
    char *start = rest;
    long long value = strtoll(start, &rest, 10);
    if (rest == start || value < INT_MIN || value > INT_MAX) return -1;
    row[length++] = (int)value;
    if (*rest == ',') rest++;
  }
  *json = rest + 1;
  return length;
}

/* Returns the number of rows, which is 0 if the board has another form. */
static int read_rows(const char *json) {
  size_t most_items = strlen(json);
  int *free_cells = cells = resized(cells, most_items, sizeof *cells);
  rows = resized(rows, most_items, sizeof *rows);
  row_lengths = resized(row_lengths, most_items, sizeof *row_lengths);
  if (strcmp(json, "[]") == 0) return 0;
  if (strncmp(json, "[[", 2) == 0) json++;
  for (int count = 0;; json++) {
    int length = read_row(&json, free_cells);
    if (length < 0) return 0;
    rows[count] = free_cells;
    row_lengths[count++] = length;
    free_cells += length;
    if (*json != ',') return count;
  }
}

/* Not by strtok, since the entrant may be in the middle of its own. */
static void split_into_words(const char *text) {
  size_t bytes = strlen(text) + 1;
  text_copy = memcpy(resized(text_copy, bytes, 1), text, bytes);
  words = resized(words, bytes / 2 + 1, sizeof *words);
  size_t count = 0;
  for (char *rest = text_copy; *rest;) {
    words[count++] = rest;
    rest += strcspn(rest, " \r\n");
    if (*rest) *rest++ = '\0';
  }
}

static AbaxPosition read_position(int player, const char *text) {
  split_into_words(text);
  AbaxPosition position = {.player = player, .scores = {atof(words[0]), atof(words[1])}};
  position.legal_move_count = atoi(words[2]);
  position.legal_moves = words + 3;
  const char **rest = position.legal_moves + position.legal_move_count;
  position.move_count = atoi(rest[0]);
  position.moves = rest + 1;
  position.board_json = position.moves[position.move_count];
  position.row_count = read_rows(position.board_json);
  position.row_lengths = row_lengths;
  position.board = rows;
  return position;
}

int abax_ask_for_move(int player, const char *text, char *answer, size_t answer_bytes) {
  const char *move = getmove(read_position(player, text));
  snprintf(answer, answer_bytes, "%s", move ? move : "getmove returned NULL");
  /* A reply is one line. */
  for (char *end = strchr(answer, '\n'); end; end = strchr(end, '\n')) *end = ' ';
  return move != NULL;
}
