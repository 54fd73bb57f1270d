// Naming the frames of its own stack takes a crashing compiler longer than the compilation did.
#include "shim.h"

#include <execinfo.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PLACES 4096

// Shared memory, so that what one run looks up is there for the next.
static struct known {
  const void *address;
  Dl_info info;
} *known;

// Only the modules that are loaded now stay where they are from run to run.
static const struct link_map *last_module;

void remember_symbols(void) {
  known =
      mmap(NULL, PLACES * sizeof *known, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (known == MAP_FAILED) known = NULL;
  for (last_module = _r_debug.r_map; last_module->l_next;) last_module = last_module->l_next;
}

EXPORT int dladdr(const void *address, Dl_info *info) {
  if (!known || !address || last_module->l_next) return NEXT(dladdr)(address, info);
  struct known *place = &known[(uintptr_t)address * 0x9e3779b97f4a7c15 >> 32 & (PLACES - 1)];
  if (place->address != address) {
    // The run may be killed between any two of these writes.
    __atomic_store_n(&place->address, NULL, __ATOMIC_SEQ_CST);
    if (!NEXT(dladdr)(address, &place->info)) return 0;
    __atomic_store_n(&place->address, address, __ATOMIC_SEQ_CST);
  }
  *info = place->info;
  return 1;
}

// As glibc prints them, but through the function above.
EXPORT void backtrace_symbols_fd(void *const *addresses, int count, int fd) {
  for (int i = 0; i < count; i++) {
    Dl_info info;
    if (!dladdr(addresses[i], &info)) {
      dprintf(fd, "[%p]\n", addresses[i]);
      continue;
    }
    const char *base = info.dli_sname ? info.dli_saddr : info.dli_fbase;
    dprintf(fd, "%s(%s+0x%tx)[%p]\n", info.dli_fname, info.dli_sname ? info.dli_sname : "",
            (char *)addresses[i] - base, addresses[i]);
  }
}
