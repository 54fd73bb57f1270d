// A library preloaded into the crashing tool. It stops the tool once, just before it first reads
// a candidate, and resumes it from there for each one. It also reports where the tool faults.
#pragma once

#include <dlfcn.h>
#include <link.h>

#define EXPORT __attribute__((visibility("default")))

// The function that one of ours stands in for.
#define NEXT(name)                                                                                 \
  ({                                                                                               \
    static __typeof__(name) *next;                                                                 \
    if (!next) next = dlsym(RTLD_NEXT, #name);                                                     \
    next;                                                                                          \
  })

// server.c: returns once per run, each time in a new process.
void serve_runs(void);

// memory.c
struct snapshot;
struct snapshot *take_snapshot(void *stack_in_use);
_Bool restore_snapshot(struct snapshot *snapshot);

// exit.c
void skip_destructors(void);
void skip_gcc_backtrace(const char *opened);

// symbols.c
void remember_symbols(void);

// fault.c
#define SPARE_STACK_SIZE (96 << 10)
void watch_faults(void);
// Only for a signal handler to call.
void print_stack(const char *heading);

// sample.c
void sample_when_due(void);
