// What a warm process and the runner say to each other. The runner's side is in its execute.rs.
#pragma once

#include <stdint.h>
#include <sys/resource.h>

// The socket between them, as the warm process sees it.
#define WARM_FD 198

// Runner to shim, one byte each.
#define WARM_GO 'g'
#define WARM_STOP 's'

// Shim to runner, after each run.
struct warm_report {
  int64_t status;
  int64_t cpu_us;
};

static inline int64_t cpu_us(const struct rusage *usage) {
  return (usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000000LL + usage->ru_utime.tv_usec +
         usage->ru_stime.tv_usec;
}
