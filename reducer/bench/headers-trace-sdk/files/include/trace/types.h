#ifndef TRACE_TYPES_H
#define TRACE_TYPES_H

#define TRACE_LANES 8
#define TRACE_VECTOR(type, count) type __attribute__((ext_vector_type(count)))

typedef int i32;
typedef unsigned u32;
typedef unsigned long u64;
typedef double f64;
typedef const char *str;
typedef TRACE_VECTOR(float, 4) f32x4;
typedef TRACE_VECTOR(_Bool, TRACE_LANES) lanes;

#endif
