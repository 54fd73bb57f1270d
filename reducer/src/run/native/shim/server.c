// Serves runs from one point of the program. A run shares this process's memory, which is put
// back afterwards: unlike a fork, that keeps the page tables, so a run takes next to no faults.
#include "../warm.h"
#include "shim.h"

#include <errno.h>
#include <execinfo.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define STACK_SIZE (256 << 10)

static ucontext_t program;
static char *stacks, *program_stack;

static int resume_program(void *unused) {
  (void)unused;
  close(WARM_FD);
  return setcontext(&program);
}

// While a run is on, libc's state is the run's: this side makes bare system calls only.
static char next_order(void) {
  char order;
  if (syscall(SYS_read, WARM_FD, &order, 1) != 1) syscall(SYS_exit_group, 0);
  return order;
}

static int run_once(bool share_memory) {
  int exit;
  pid_t run = clone(resume_program, stacks + STACK_SIZE,
                    (share_memory ? CLONE_VM : 0) | CLONE_PIDFD | SIGCHLD, NULL, &exit);
  if (run < 0) _exit(125);
  struct pollfd events[] = {{exit, POLLIN, 0}, {WARM_FD, POLLIN, 0}};
  while (!events[0].revents) {
    syscall(SYS_ppoll, events, 2, NULL, NULL, 0);
    if (events[1].revents && next_order() == WARM_STOP) syscall(SYS_kill, run, SIGKILL);
  }
  int status;
  syscall(SYS_wait4, run, &status, 0, NULL);
  syscall(SYS_close, exit);
  return status;
}

static int64_t cpu_so_far(void) {
  struct rusage own, runs;
  syscall(SYS_getrusage, RUSAGE_SELF, &own);
  syscall(SYS_getrusage, RUSAGE_CHILDREN, &runs);
  return cpu_us(&own) + cpu_us(&runs);
}

static void serve(void) {
  struct snapshot *snapshot = take_snapshot(program_stack);
  for (int64_t reported = 0;;) {
    while (next_order() != WARM_GO) continue;
    struct warm_report report = {.status = run_once(snapshot)};
    report.cpu_us = cpu_so_far() - reported;
    reported += report.cpu_us;
    syscall(SYS_write, WARM_FD, &report, sizeof report);
    if (snapshot && !restore_snapshot(snapshot)) syscall(SYS_exit_group, 125);
  }
}

static bool has_threads(void) {
  struct stat tasks;
  return stat("/proc/self/task", &tasks) || tasks.st_nlink > 3;
}

// A reduced stack overflow ends at the very limit, where it would crash only some plain runs.
static void add_stack_margin(void) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack) || stack.rlim_cur == RLIM_INFINITY) return;
  stack.rlim_cur += stack.rlim_cur / 64;
  setrlimit(RLIMIT_STACK, &stack);
}

void serve_runs(void) {
  int saved_errno = errno;
  // Shared mappings are no part of a snapshot. A run leaves its stack here at once.
  stacks = mmap(NULL, 2 * STACK_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (stacks == MAP_FAILED || has_threads()) return;
  add_stack_margin();
  // A program's first backtrace loads a library, which is better done once than in every run.
  backtrace(&(void *){0}, 1);
  remember_symbols();
  skip_destructors();
  // Before Linux 5.16, a core dump kills all that share the memory.
  prctl(PR_SET_DUMPABLE, 0);
  ucontext_t server;
  getcontext(&server);
  server.uc_stack = (stack_t){.ss_sp = stacks + STACK_SIZE, .ss_size = STACK_SIZE};
  makecontext(&server, serve, 0);
  program_stack = (char *)&server - getpagesize();
  stack_t signal_stack;
  sigaltstack(NULL, &signal_stack);
  swapcontext(&program, &server);
  // A process that shares memory does not inherit this.
  sigaltstack(&signal_stack, NULL);
  errno = saved_errno;
}
