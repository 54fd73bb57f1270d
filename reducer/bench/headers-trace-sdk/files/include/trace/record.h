#ifndef TRACE_RECORD_H
#define TRACE_RECORD_H

#include "trace/args.h"

#define TRACE_ID(unit, event) ((unit) << 4 | (event))
#define TRACE_UNIT(id) ((id) >> 4)
#define TRACE_SLOTS 4096

struct trace_record {
  u64 time;
  u32 id : 12, size : 8;
  u64 payload[8];
};

struct trace_ring {
  u64 head, tail, lost;
  u32 core, enabled_units;
  struct trace_record slot[TRACE_SLOTS];
};

u32 trace_instance(u32 unit);
u64 trace_clock(void);

#endif
