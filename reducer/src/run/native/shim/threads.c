// Gives each thread a spare stack, on which the fault handler runs once its own has overflowed.
#include "shim.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

struct start {
  void *(*function)(void *);
  void *argument;
  char spare_stack[SPARE_STACK_SIZE];
};

static void release(void *start) {
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  free(start);
}

static void *begin(void *data) {
  struct start *start = data;
  void *result;
  sigaltstack(&(stack_t){.ss_sp = start->spare_stack, .ss_size = SPARE_STACK_SIZE}, NULL);
  pthread_cleanup_push(release, start);
  result = start->function(start->argument);
  pthread_cleanup_pop(1);
  return result;
}

EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*function)(void *), void *argument) {
  struct start *start = malloc(sizeof *start);
  if (!start) return EAGAIN;
  start->function = function;
  start->argument = argument;
  int error = NEXT(pthread_create)(thread, attributes, begin, start);
  if (error) free(start);
  return error;
}
