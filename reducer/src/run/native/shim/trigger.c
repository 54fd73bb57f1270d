// Decides where the fork point is: at the first file that the program opens in scratch space.
#undef _FORTIFY_SOURCE
#include "shim.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The names of `run/environment.rs`.
#define SCRATCH_VARIABLE "PITH_WARM_IN"
#define FIXED_FILE_MARK "/.pith-"

static char scratch[PATH_MAX];

__attribute__((constructor)) static void start(void) {
  const char *folder = getenv(SCRATCH_VARIABLE);
  // Python serves its runs itself.
  if (folder && !getenv("PITH_SERVES_ITSELF")) snprintf(scratch, sizeof scratch, "%s/", folder);
  // The program's own children must not become servers too.
  unsetenv(SCRATCH_VARIABLE);
  watch_faults();
  sample_when_due();
}

static void before_reading(const char *path) {
  if (!path) return;
  skip_gcc_backtrace(path);
  char real[PATH_MAX];
  struct stat file;
  if (!*scratch || stat(path, &file) || !S_ISREG(file.st_mode) || !realpath(path, real) ||
      strncmp(real, scratch, strlen(scratch)) || strstr(real, FIXED_FILE_MARK))
    return;
  *scratch = 0;
  serve_runs();
}

#define INTERCEPT_OPEN(name)                                                                       \
  EXPORT int name(const char *path, int flags, ...) {                                              \
    va_list rest;                                                                                  \
    va_start(rest, flags);                                                                         \
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;  \
    va_end(rest);                                                                                  \
    __typeof__(name) *original = NEXT(name);                                                       \
    before_reading(path);                                                                          \
    return original(path, flags, mode);                                                            \
  }

#define INTERCEPT_FOPEN(name)                                                                      \
  EXPORT FILE *name(const char *path, const char *mode) {                                          \
    __typeof__(name) *original = NEXT(name);                                                       \
    before_reading(path);                                                                          \
    return original(path, mode);                                                                   \
  }

INTERCEPT_OPEN(open)
INTERCEPT_OPEN(open64)
INTERCEPT_FOPEN(fopen)
INTERCEPT_FOPEN(fopen64)
