#ifndef TRACE_ARGS_H
#define TRACE_ARGS_H

#include <stdarg.h>
#include "trace/types.h"

struct trace_args {
  va_list list;
  u32 core;
};

u32 trace_intern(str text);

static inline u32 pack_lanes(lanes mask) {
  u32 bits = 0;
  for (int lane = 0; lane < TRACE_LANES; lane++) bits |= (u32)mask[lane] << lane;
  return bits;
}

static inline float peak(f32x4 v) {
  float low = v.x > v.y ? v.x : v.y, high = v.z > v.w ? v.z : v.w;
  return low > high ? low : high;
}

/* How an argument of each kind is read, and what the record keeps of it. */
#define TRACE_KIND(kind, stored, convert)                            \
  typedef stored stored_##kind;                                      \
  static inline stored take_##kind(struct trace_args *args) {        \
    return convert(va_arg(args->list, kind));                        \
  }

TRACE_KIND(i32, i32, )
TRACE_KIND(u32, u32, )
TRACE_KIND(u64, u64, )
TRACE_KIND(f64, float, (float))
TRACE_KIND(str, u32, trace_intern)
TRACE_KIND(f32x4, float, peak)
TRACE_KIND(lanes, u32, pack_lanes)

#define TRACE_STORED(kind) stored_##kind
#define TRACE_TAKE(kind, args) take_##kind(args)

#endif
