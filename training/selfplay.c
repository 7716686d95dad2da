/* Teaches the network by self-play: selfplay SEED GAMES > weights. See docs/advisor.md. */
#include <stdio.h>
#include <stdlib.h>

#include "play.h"

#define RATE 0.001f
#define CONTRAST 4.0f /* A move is chosen by differences, so errors in them weigh more. */
#define EXPLORE 0.03f
enum { GAMES_PER_STEP = 8, WARM_UP_STEPS = 500, RIVALS = 4, REPORTS = 10, TRIAL_GAMES = 40000 };

/* The exact mean over the next card, so that no luck gets into a target. */
static float look_ahead(const Layout *layout) {
  static Layout next[MAX_OPTIONS];
  float sum = 0;
  for (int rank = 0; rank < RANKS; rank++)
    if (layout->stock[rank]) sum += layout->stock[rank] * best_first(next, options(layout, rank, next));
  return sum / layout->unseen;
}

static void learn_from_a_game(void) {
  static Layout next[MAX_OPTIONS];
  for (Layout layout = start(); layout.unseen > 1;) {
    int n = options(&layout, draw(&layout), next), rivals = min(n, RIVALS);
    if (!n) return;
    best_first(next, n);
    Trace traces[RIVALS];
    float errors[RIVALS], shared = 0;
    for (int i = 0; i < rivals; i++) {
      int pick = i ? i + uniform() * (n - i) : 0;
      Layout rival = next[pick];
      next[pick] = next[i], next[i] = rival;
      errors[i] = forward(&rival, &traces[i]) - look_ahead(&rival);
      shared += errors[i] / rivals;
    }
    for (int i = 0; i < rivals; i++) backward(&traces[i], errors[i] + CONTRAST * (errors[i] - shared));
    layout = next[uniform() < EXPLORE ? (int)(uniform() * rivals) : 0];
  }
}

/* A game's outcome less the luck of each card: unbiased, and far steadier than counting wins. */
static double luck_free_outcome(void) {
  static Layout next[MAX_OPTIONS];
  double outcome = 0;
  for (Layout layout = start(); layout.unseen; layout = next[0]) {
    outcome += look_ahead(&layout);
    int n = options(&layout, draw(&layout), next);
    if (!n) return outcome;
    outcome -= best_first(next, n);
  }
  return outcome + 1;
}

static void report(long games, int trials) {
  double sum = 0, squares = 0;
  for (int i = 0; i < trials; i++) {
    double outcome = luck_free_outcome();
    sum += outcome / trials, squares += outcome * outcome / trials;
  }
  fprintf(stderr, "%ld games: wins %.3f%% ± %.3f\n", games, 100 * sum,
          196 * sqrt((squares - sum * sum) / trials));
}

static void scatter(float *values, int count, float reach) {
  for (int i = 0; i < count; i++) values[i] = (2 * uniform() - 1) * reach;
}

int main(int argc, char **argv) {
  if (argc != 3) return fputs("usage: selfplay SEED GAMES > weights\n", stderr), 2;
  random_state = strtoull(argv[1], NULL, 10);
  long steps = atol(argv[2]) / GAMES_PER_STEP;
  /* The first rows go to the commonest features. Rare ones start at zero, and add no noise. */
  scatter(weights.rows[1], 400 * WIDE, 0.1f);
  scatter(weights.first[0], WIDE * NARROW, sqrtf(6.0f / WIDE));
  scatter(weights.second[0], NARROW * NARROW, sqrtf(6.0f / NARROW));
  scatter(weights.last, NARROW, 0.2f);
  weights.last_bias[0] = -2.5f;
  for (long step = 1; step <= steps; step++) {
    for (int game = 0; game < GAMES_PER_STEP; game++) learn_from_a_game();
    adam(RATE * fminf(1, (float)step / WARM_UP_STEPS) * (1 - (float)step / steps));
    if (step * REPORTS % steps < REPORTS)
      report(step * GAMES_PER_STEP, min(steps, step < steps ? TRIAL_GAMES / 20 : TRIAL_GAMES));
  }
  int sizes[] = {row_count, WIDE, NARROW};
  fwrite(sizes, sizeof sizes, 1, stdout);
  fwrite(feature_of, sizeof(int), row_count, stdout);
  fwrite(&weights, sizeof(float), weights.rows[row_count] - (float *)&weights, stdout);
  return ferror(stdout);
}
