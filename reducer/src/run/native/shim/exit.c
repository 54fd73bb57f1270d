// Ends a run as soon as it has said what there is to say.
#include "shim.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GCC_INTERNAL_ERROR 4
#define CLANG_FATAL_ERROR 70

static bool program_starts_with(const char *name) {
  return !strncmp(program_invocation_short_name, name, strlen(name));
}

static void leave(int status, void *unused) {
  (void)unused;
  fflush(NULL);
  _exit(status);
}

// The handlers that were registered before this one only free memory.
void skip_destructors(void) { on_exit(leave, NULL); }

// After its report of an internal error, gcc opens its own executable to print a backtrace.
void skip_gcc_backtrace(const char *opened) {
  if (!strcmp(opened, "/proc/self/exe") && program_starts_with("cc1") &&
      getenv("PITH_NO_BACKTRACE"))
    _exit(GCC_INTERNAL_ERROR);
}

// After an "error in backend" it is clang's driver that dumps the stack, with the name of the
// pass. Without the driver, a signal has the same effect.
EXPORT void exit(int status) {
  if (status == CLANG_FATAL_ERROR && program_starts_with("clang")) abort();
  NEXT(exit)(status);
  __builtin_unreachable();
}
