/* Plays layouts out as the advisor would: rollouts WEIGHTS < questions > answers.
   A question is a seed, a number of games, a number of layouts, and then those, which share a stock.
   All play the same shuffles. For each, the answer has its wins, and the games in which
   it and the first layout ended differently. */
#include <stdio.h>
#include <stdlib.h>

#include "play.h"

enum { MAX_LAYOUTS = 16 };

static int wins(Layout layout, const int *deck) {
  static Layout next[MAX_OPTIONS];
  for (; layout.unseen; layout = next[0]) {
    int n = options(&layout, *deck++, next);
    if (!n) return 0;
    if (n > 1) best_first(next, n);
  }
  return 1;
}

static int load(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file || !fread(&row_count, sizeof(int), 1, file)) return 0;
  if (!fread(feature_of, sizeof(int) * row_count, 1, file)) return 0;
  for (int row = 1; row < row_count; row++) row_of[feature_of[row]] = row;
  return fread(&weights, (char *)weights.rows[row_count] - (char *)&weights, 1, file);
}

int main(int argc, char **argv) {
  if (argc != 2 || !load(argv[1])) return fputs("usage: rollouts WEIGHTS\n", stderr), 2;
  Layout layouts[MAX_LAYOUTS];
  for (int32_t head[3]; fread(head, sizeof head, 1, stdin);) {
    int games = head[1], count = head[2], won[MAX_LAYOUTS] = {0}, differ[MAX_LAYOUTS] = {0};
    if (count > MAX_LAYOUTS || !fread(layouts, sizeof(Layout) * count, 1, stdin)) return 1;
    random_state = head[0];
    for (int game = 0; game < games; game++) {
      int deck[52], first = 0;
      Layout left = layouts[0];
      for (int *card = deck; left.unseen; left.unseen--) left.stock[*card++ = draw(&left)]--;
      for (int i = 0; i < count; i++) {
        int outcome = wins(layouts[i], deck);
        if (!i) first = outcome;
        won[i] += outcome, differ[i] += outcome != first;
      }
    }
    for (int i = 0; i < count; i++) printf("%d %d ", won[i], differ[i]);
    putchar('\n');
  }
  return ferror(stdout);
}
