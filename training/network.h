/* The value network: summed input rows, two small layers, one chance. Trained with Adam. */
#include <math.h>

#include "layout.h"

enum { WIDE = 256, NARROW = 32, MAX_ROWS = 3072, LANES = 16 };

typedef float Lanes __attribute__((vector_size(4 * LANES), may_alias));

typedef struct __attribute__((aligned(64))) {
  float first[WIDE][NARROW], first_bias[NARROW];
  float second[NARROW][NARROW], second_bias[NARROW];
  float last[NARROW], last_bias[LANES];
  float rows[MAX_ROWS][WIDE];
} Weights;

/* What one evaluation leaves behind for its gradient. */
typedef struct __attribute__((aligned(64))) {
  float wide[WIDE], first[NARROW], second[NARROW], chance;
  int count, rows[MAX_FEATURES];
} Trace;

static Weights weights, gradient, mean, square;
/* Few features can occur, so each gets its row when it is first seen. Row 0 is never used. */
static int row_of[FEATURES], feature_of[MAX_ROWS], row_count = 1;

static inline void layer(const float *in, int size, float (*matrix)[NARROW], const float *bias,
                         float *out) {
  Lanes sums[4][NARROW / LANES] = {0}; /* Four chains keep the multipliers busy. */
  for (int i = 0; i < size; i += 4)
    for (int chain = 0; chain < 4; chain++)
      for (int j = 0; j < NARROW / LANES; j++)
        sums[chain][j] += in[i + chain] * ((Lanes *)matrix[i + chain])[j];
  for (int j = 0; j < NARROW / LANES; j++)
    ((Lanes *)out)[j] = sums[0][j] + sums[1][j] + sums[2][j] + sums[3][j] + ((Lanes *)bias)[j];
  for (int j = 0; j < NARROW; j++) out[j] = out[j] > 0 ? out[j] : 0;
}

static float forward(const Layout *layout, Trace *trace) {
  if (!layout->unseen) return 1;
  trace->count = features(layout, trace->rows);
  for (int i = 0; i < trace->count; i++) {
    int feature = trace->rows[i];
    if (!row_of[feature]) feature_of[row_count] = feature, row_of[feature] = row_count++;
    trace->rows[i] = row_of[feature];
  }
  Lanes sums[WIDE / LANES] = {0};
  for (int i = 0; i < trace->count; i++)
    for (int j = 0; j < WIDE / LANES; j++) sums[j] += ((Lanes *)weights.rows[trace->rows[i]])[j];
  for (int j = 0; j < WIDE / LANES; j++) ((Lanes *)trace->wide)[j] = sums[j];
  for (int j = 0; j < WIDE; j++) trace->wide[j] = trace->wide[j] > 0 ? trace->wide[j] : 0;
  layer(trace->wide, WIDE, weights.first, weights.first_bias, trace->first);
  layer(trace->first, NARROW, weights.second, weights.second_bias, trace->second);
  float logit = weights.last_bias[0];
  for (int j = 0; j < NARROW; j++) logit += trace->second[j] * weights.last[j];
  return trace->chance = 1 / (1 + expf(-logit));
}

static inline void layer_back(const float *in, int size, float (*matrix)[NARROW],
                              float (*restrict slope)[NARROW], float *restrict bias_slope,
                              const float *error, float *restrict in_error) {
  for (int j = 0; j < NARROW; j++) bias_slope[j] += error[j];
  for (int i = 0; i < size; i++) {
    float sum = 0;
    if (in[i] > 0)
      for (int j = 0; j < NARROW; j++) sum += matrix[i][j] * error[j], slope[i][j] += in[i] * error[j];
    in_error[i] = sum;
  }
}

/* `error` is the loss's slope at the logit. */
static void backward(const Trace *trace, float error) {
  float second[NARROW], first[NARROW], wide[WIDE];
  gradient.last_bias[0] += error;
  for (int j = 0; j < NARROW; j++) {
    gradient.last[j] += error * trace->second[j];
    second[j] = trace->second[j] > 0 ? error * weights.last[j] : 0;
  }
  layer_back(trace->first, NARROW, weights.second, gradient.second, gradient.second_bias, second, first);
  layer_back(trace->wide, WIDE, weights.first, gradient.first, gradient.first_bias, first, wide);
  for (int i = 0; i < trace->count; i++)
    for (int j = 0; j < WIDE; j++) gradient.rows[trace->rows[i]][j] += wide[j];
}

static void adam(float rate) {
  float *w = (float *)&weights, *g = (float *)&gradient, *m = (float *)&mean, *v = (float *)&square;
  long size = weights.rows[row_count] - w;
  for (long i = 0; i < size; i++) {
    m[i] += 0.1f * (g[i] - m[i]);
    v[i] += 0.002f * (g[i] * g[i] - v[i]);
    w[i] -= rate * (m[i] / (sqrtf(v[i]) + 1e-5f) + 0.003f * w[i]);
    g[i] = 0;
  }
}
