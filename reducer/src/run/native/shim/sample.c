// Prints a few stacks of a program that is still running at a given time, and then ends it.
#include "shim.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// The name of `run/tuned/attempt.rs`: milliseconds since the epoch.
#define TIME_VARIABLE "PITH_SAMPLE_AT"
#define SAMPLES 4
#define INTERVAL_NS 7000000

static void on_timer(int number) {
  (void)number;
  static int taken;
  // A process that has children is waiting for the one that hangs.
  if (!waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT)) return;
  print_stack("sample");
  if (++taken == SAMPLES) _exit(124);
}

void sample_when_due(void) {
  const char *due = getenv(TIME_VARIABLE);
  if (!due) return;
  long long ms = atoll(due);
  struct sigaction action = {.sa_handler = on_timer, .sa_flags = SA_RESTART | SA_ONSTACK};
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX - 1};
  struct itimerspec times = {{0, INTERVAL_NS}, {ms / 1000, ms % 1000 * 1000000}};
  timer_t timer;
  if (!sigaction(event.sigev_signo, &action, NULL) && !timer_create(CLOCK_REALTIME, &event, &timer))
    timer_settime(timer, TIMER_ABSTIME, &times, NULL);
}
