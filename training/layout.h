/* The game without its symmetries, and the network's inputs.
   This mirrors game/engine/layout.py and features.py; a test holds the two together. */
#include <stdint.h>
#include <string.h>

enum { FIVE = 4, TEN = 9, NUMBERS = 10, RANKS = 13, CENTRE = 3, ZONES = 4 };
enum { MAX_OPTIONS = 2048, MAX_FEATURES = 40 };

/* Ranks are 0 (ace) to 9 (ten), then the face cards of zones 0 to 2. */
typedef struct {
  int8_t stock[RANKS], unseen, free[ZONES], on[NUMBERS][ZONES];
} Layout;

enum {
  F_NUMBERS = 0,
  F_ROOM = F_NUMBERS + 41,
  F_FACES = F_ROOM + 17 * 17,
  F_TENS = F_FACES + 125,
  F_ZONE = F_TENS + 5,
  F_GROUP = F_ZONE + ZONES * 625,
  F_CARDS = F_GROUP + 150,
  FEATURES = F_CARDS + ZONES * 150 * 25
};

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int total(const int8_t *zones) { return zones[0] + zones[1] + zones[2] + zones[3]; }

static inline Layout start(void) {
  Layout layout = {.unseen = 52};
  memset(layout.stock, 4, RANKS);
  memset(layout.free, 4, ZONES);
  return layout;
}

static inline int leaving(const Layout *layout, int rank) {
  int count = total(layout->on[rank]);
  if (rank == TEN) return count;
  return rank == FIVE ? count / 2 * 2 : min(count, total(layout->on[8 - rank]));
}

/* Adds each way to remove `left[rank]` cards of every rank, from `rank` and `zone` on. */
static int clearings(Layout *layout, int *left, int rank, int zone, Layout *out, int n) {
  while (rank < NUMBERS && !left[rank]) rank++, zone = 0;
  if (rank == NUMBERS) {
    out[n] = *layout;
    return n + 1;
  }
  for (; zone < ZONES; zone++) {
    if (!layout->on[rank][zone]) continue;
    layout->on[rank][zone]--, layout->free[zone]++, left[rank]--;
    n = clearings(layout, left, rank, zone, out, n);
    layout->on[rank][zone]++, layout->free[zone]--, left[rank]++;
  }
  return n;
}

/* The layouts that can await the next card once one of `rank` is turned. None: the game is lost. */
static inline int options(const Layout *layout, int rank, Layout *out) {
  int n = 0;
  for (int zone = 0; zone < ZONES; zone++) {
    if (!layout->free[zone] || (rank >= NUMBERS && zone != rank - NUMBERS)) continue;
    Layout next = *layout;
    next.stock[rank]--, next.unseen--, next.free[zone]--;
    if (rank < NUMBERS) next.on[rank][zone]++;
    if (total(next.free) || !next.unseen) {
      out[n++] = next;
      continue;
    }
    int left[NUMBERS], any = 0;
    for (int other = 0; other < NUMBERS; other++) any += left[other] = leaving(&next, other);
    if (any) n = clearings(&next, left, 0, 0, out, n);
  }
  return n;
}

static inline int features(const Layout *layout, int *out) {
  int n = 0, going = total(layout->on[TEN]);
  int cards[ZONES][5], held[ZONES] = {0}, shape[ZONES] = {0}, sum[ZONES] = {0};
  for (int rank = 0; rank <= FIVE; rank++) {
    int major = rank, minor = 8 - rank;
    if (layout->stock[major] > layout->stock[minor]) major = minor, minor = rank;
    int count = total(layout->on[major]), goes = leaving(layout, major);
    int group = (rank == FIVE ? 25 + layout->stock[FIVE]
                              : layout->stock[major] * 5 + layout->stock[minor]) * 5 + goes;
    going += rank == FIVE ? goes : 2 * goes;
    out[n++] = F_GROUP + group;
    if (!count) continue;
    for (int zone = 0; zone < ZONES; zone++) {
      int a = layout->on[major][zone], b = rank == FIVE ? 0 : layout->on[minor][zone];
      int here = count == goes ? max(a, b) * 5 + min(a, b) : a * 5 + b;
      shape[zone] += max(0, a - goes) * 5 + min(a, count - goes);
      cards[zone][held[zone]] = group * 25 + here;
      held[zone] += here > 0;
      sum[zone] += here ? group * 25 + here : 0;
    }
  }
  int order[ZONES] = {0, 1, 2, CENTRE}, faces = 0, numbers = layout->unseen;
  int64_t key[ZONES];
  for (int zone = 0; zone < ZONES; zone++) {
    int due = zone == CENTRE ? 0 : layout->stock[NUMBERS + zone];
    shape[zone] += due * 125 + layout->free[zone] * 25;
    key[zone] = (int64_t)shape[zone] << 20 | sum[zone];
    numbers -= due;
  }
  for (int step = 0; step < 3; step++) {
    int at = step & 1, a = order[at], b = order[at + 1];
    if (key[a] > key[b]) order[at] = b, order[at + 1] = a;
  }
  for (int slot = 0; slot < ZONES; slot++) {
    int zone = order[slot];
    if (zone != CENTRE) faces = faces * 5 + layout->stock[NUMBERS + zone];
    out[n++] = F_ZONE + slot * 625 + shape[zone];
    for (int i = 0; i < held[zone]; i++) out[n++] = F_CARDS + slot * 150 * 25 + cards[zone][i];
  }
  out[n++] = F_NUMBERS + numbers;
  out[n++] = F_ROOM + total(layout->free) * 17 + going;
  out[n++] = F_FACES + faces;
  out[n++] = F_TENS + layout->stock[TEN];
  return n;
}
