// A fork point before `main`, for a program that is given other arguments in each run.
#include "shim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int main_function(int argc, char **argv, char **environment);

static main_function *programs_main;
static const char *arguments_path;

static int main_with_new_arguments(int argc, char **argv, char **environment) {
  serve_runs();
  FILE *file = fopen(arguments_path, "re");
  if (!file) return 125;
  argv = NULL;
  for (argc = 0;; argc++) {
    argv = realloc(argv, (argc + 1) * sizeof *argv);
    argv[argc] = NULL;
    if (getdelim(&argv[argc], &(size_t){0}, 0, file) < 0) break;
  }
  argv[argc] = NULL;
  fclose(file);
  return programs_main(argc, argv, environment);
}

EXPORT int __libc_start_main(main_function *main, int argc, char **argv, void *init, void *fini,
                             void *loader_fini, void *stack_end) {
  programs_main = main;
  // The name of `run/environment.rs`.
  arguments_path = getenv("PITH_ARGUMENTS");
  unsetenv("PITH_ARGUMENTS");
  return NEXT(__libc_start_main)(arguments_path ? main_with_new_arguments : main, argc, argv, init,
                                 fini, loader_fini, stack_end);
}
