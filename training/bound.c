/* An upper bound on any play that does not see the stock, by solving an easier game exactly:
   after each clearing, the player may move the remaining number cards to any cells.

   There the ranks in the stock tell which ones are on the board, and the centre is always best. */
#include <stdio.h>
#include <stdlib.h>

enum { PAIR_SETS = 3060, ZONE_SETS = 680 };

/* Number cards by rank, ace to ten; then by face zone, the face cards due and the free cells. */
typedef struct {
  signed char stock[10], due[3], free[3], centre, unseen;
} State;

/* Each chance plus one, so that zero means not yet known. */
static float (*known)[5][5][5][ZONE_SETS];

static int kind(int a, int b) { return a > b ? kind(b, a) : b * (b + 1) / 2 + a; }

/* Numbers each multiset of `n` kinds, by the combinatorial number system. */
static int set_of(int *kinds, int n) {
  for (int i = 1; i < n; i++)
    for (int j = i; j && kinds[j] < kinds[j - 1]; j--) {
      int other = kinds[j];
      kinds[j] = kinds[j - 1], kinds[j - 1] = other;
    }
  int number = 0;
  for (int i = 0; i < n; i++) {
    int ways = 1;
    for (int k = 0; k <= i; k++) ways = ways * (kinds[i] + k) / (k + 1);
    number += ways;
  }
  return number;
}

static float chance(State state);

static float after_clearing(State state) {
  int staying = state.stock[4] % 2, room = 4 + state.due[0] + state.due[1] + state.due[2];
  for (int rank = 0; rank < 4; rank++) staying += abs(state.stock[rank] - state.stock[8 - rank]);
  if (staying == room) return 0;
  state.centre = staying < 4 ? 4 - staying : 0;
  int spare = room - staying - state.centre;
  float best = 0;
  for (int a = 0; a <= state.due[0]; a++)
    for (int b = 0; b <= state.due[1]; b++) {
      int c = spare - a - b;
      if (c < 0 || c > state.due[2]) continue;
      state.free[0] = a, state.free[1] = b, state.free[2] = c;
      float value = chance(state);
      if (value > best) best = value;
    }
  return best;
}

static float placed(State state, int zone) {
  zone < 3 ? state.free[zone]-- : state.centre--;
  if (!--state.unseen) return 1;
  int is_full = !(state.centre + state.free[0] + state.free[1] + state.free[2]);
  return is_full ? after_clearing(state) : chance(state);
}

static float chance(State state) {
  int pairs[4], zones[3];
  for (int rank = 0; rank < 4; rank++) pairs[rank] = kind(state.stock[rank], state.stock[8 - rank]);
  for (int zone = 0; zone < 3; zone++) zones[zone] = kind(state.free[zone], state.due[zone]);
  float *slot = &known[set_of(pairs, 4)][state.stock[4]][state.stock[9]][state.centre][set_of(zones, 3)];
  if (*slot) return *slot - 1;

  float sum = 0;
  for (int rank = 0; rank < 10; rank++) {
    if (!state.stock[rank]) continue;
    State next = state;
    next.stock[rank]--;
    float best = state.centre ? placed(next, 3) : 0;
    for (int zone = 0; zone < 3 && !state.centre; zone++) {
      float value = state.free[zone] ? placed(next, zone) : 0;
      if (value > best) best = value;
    }
    sum += state.stock[rank] * best;
  }
  for (int zone = 0; zone < 3; zone++) {
    if (!state.free[zone]) continue;
    State next = state;
    next.due[zone]--;
    sum += state.due[zone] * placed(next, zone);
  }
  return (*slot = 1 + sum / state.unseen) - 1;
}

int main(void) {
  if (!(known = calloc(PAIR_SETS, sizeof *known))) return fputs("out of memory\n", stderr), 1;
  State start = {{4, 4, 4, 4, 4, 4, 4, 4, 4, 4}, {4, 4, 4}, {4, 4, 4}, 4, 52};
  printf("No play wins more than %.2f%% without seeing the stock.\n", 100 * chance(start));
}
