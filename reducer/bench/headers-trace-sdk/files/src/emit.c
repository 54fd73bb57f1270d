/* The entry point through which the chip simulator's models report events. */
#include "events/all.h"

typedef u32 encoder(void *payload, struct trace_args *args);

static encoder *const encoders[] = {
#define ENTRY(name) [EVENT_##name] = encode_##name,
    FOR_EACH_EVENT(ENTRY)
#undef ENTRY
};

static struct trace_record *reserve(struct trace_ring *ring) {
  if (ring->head - __atomic_load_n(&ring->tail, __ATOMIC_ACQUIRE) < TRACE_SLOTS)
    return &ring->slot[ring->head % TRACE_SLOTS];
  ring->lost++;
  return 0;
}

int trace_emit(struct trace_ring *ring, u32 id, ...) {
  if (id >= sizeof encoders / sizeof *encoders) return -1;
  if (!(ring->enabled_units >> TRACE_UNIT(id) & 1)) return 0;
  struct trace_record *record = reserve(ring);
  if (!record) return -1;

  struct trace_args args = {.core = ring->core};
  va_start(args.list, id);
  record->size = encoders[id](record->payload, &args);
  va_end(args.list);
  record->id = id;
  record->time = trace_clock();
  __atomic_store_n(&ring->head, ring->head + 1, __ATOMIC_RELEASE);
  return 1;
}
