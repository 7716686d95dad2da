/* Turning a card at random, and choosing by the network. */
#include "network.h"

static uint64_t random_state;

static double uniform(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return (random_state >> 11) * 0x1p-53;
}

static int draw(const Layout *layout) {
  int rank = 0;
  for (int card = uniform() * layout->unseen; card >= layout->stock[rank];) card -= layout->stock[rank++];
  return rank;
}

/* Moves the best of `n` layouts to the front, and returns its chance. */
static float best_first(Layout *layouts, int n) {
  Trace trace;
  float best = 0;
  int at = 0;
  for (int i = 0; i < n; i++) {
    float chance = forward(&layouts[i], &trace);
    if (chance > best) best = chance, at = i;
  }
  Layout first = layouts[at];
  layouts[at] = layouts[0], layouts[0] = first;
  return best;
}
