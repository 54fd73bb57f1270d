// Runs one program to its end, afresh or by resuming a warm process, and holds it to the limits.
#include "../warm.h"
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// The numbers and layouts are those of `run/wire.rs`.
enum { MODE, BERTH, TIMEOUT_MS, FOLDER_PATH, ARGUMENT_COUNT, ARGUMENTS };
enum mode { FRESH, WARM_UP, RESUME };
enum cut { NOT_CUT, STOPPED, TIME, MEMORY, PROCESSES, DISK, TOO_MUCH_OUTPUT };
struct ending {
  int64_t status, cut, still_warm, cpu_us, runner_cpu_us;
};

#define BERTHS 4
#define CENSUS_INTERVAL_US 25000
// How long a warm process gets to end its run before it is killed itself.
#define PATIENCE_US 500000

struct process {
  pid_t pid;
  int exit, output, control;
};

static struct process berths[BERTHS];

static bool is_warm(pid_t pid) {
  for (size_t i = 0; i < BERTHS; i++)
    if (berths[i].pid == pid) return true;
  return false;
}

static int64_t now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static char **strings(const struct field *fields, size_t count) {
  char **list = calloc(count + 1, sizeof *list);
  for (size_t i = 0; i < count; i++) list[i] = fields[i].bytes;
  return list;
}

static _Noreturn void become(char **argv, const char *folder, int output, int control) {
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (control >= 0) dup2(control, WARM_FD);
  if (!chdir(folder)) execvp(argv[0], argv);
  dprintf(STDERR_FILENO, "%s: %s\n", argv[0], strerror(errno));
  _exit(127);
}

static struct process spawn(const struct field *fields, size_t count, bool warm) {
  size_t argc = atoi(fields[ARGUMENT_COUNT].bytes);
  char **argv = strings(fields + ARGUMENTS, argc), **own_environment = environ;
  int output[2], control[2] = {-1, -1};
  if (pipe2(output, O_CLOEXEC) ||
      (warm && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control)))
    die("cannot make a pipe");
  fcntl(output[0], F_SETFL, O_NONBLOCK);
  // execvp searches the PATH of `environ`.
  environ = strings(fields + ARGUMENTS + argc, count - ARGUMENTS - argc);
  pid_t pid = fork();
  if (!pid) become(argv, fields[FOLDER_PATH].bytes, output[1], control[1]);
  free(environ);
  free(argv);
  environ = own_environment;
  close(output[1]);
  close(control[1]);
  int exit = pid < 0 ? -1 : syscall(SYS_pidfd_open, pid, 0);
  if (exit < 0) die("cannot start a process");
  return (struct process){pid, exit, output[0], control[0]};
}

static void finish(struct process *process, struct ending *ending) {
  kill(-process->pid, SIGKILL);
  kill(process->pid, SIGKILL);
  int status;
  struct rusage usage;
  wait4(process->pid, &status, 0, &usage);
  ending->status = status;
  // A warm process has reported its time run by run.
  if (process->control < 0) {
    ending->cpu_us = cpu_us(&usage);
    kill_descendants(process->pid);
  }
  close(process->exit);
  close(process->control);
  process->pid = 0;
}

// Forwards what has been printed so far, up to `*allowance` bytes. Returns how much there was.
static int64_t forward(int output, int64_t *allowance) {
  static char buffer[1 << 16];
  int64_t before = *allowance;
  for (ssize_t size; *allowance >= 0 && (size = read(output, buffer, sizeof buffer)) > 0;) {
    reply(OUTPUT, buffer, size < *allowance ? size : *allowance);
    *allowance -= size;
  }
  return before - *allowance;
}

static enum cut exceeded(const struct process *process) {
  struct census census = count_descendants(process->pid);
  // A warm process and its run count the same pages.
  if (process->control >= 0 && census.tasks > 1) census.resident /= 2;
  if (census.resident > limits.memory) return MEMORY;
  if (census.tasks > limits.processes) return PROCESSES;
  return disk_used() >= limits.disk ? DISK : NOT_CUT;
}

static void tell(const struct process *process, char order) {
  send(process->control, &order, 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void watch(struct process *process, int64_t timeout_us, struct ending *ending) {
  enum { PITH, EXIT, CONTROL };
  struct pollfd events[] = {
      {STDIN_FILENO, POLLIN, 0}, {process->exit, POLLIN, 0}, {process->control, POLLIN, 0}};
  int64_t start = now_us(), elapsed = 0, counted_at = 0, cut_at = 0, allowance = limits.output;
  // Output is collected at intervals: compilers print in many small writes, each a wake-up.
  for (bool talking = false;;) {
    int64_t pause_ms = talking ? 1 : 2 + elapsed / 32000;
    poll(events, COUNT(events), pause_ms < 20 ? pause_ms : 20);
    if (events[CONTROL].revents) {
      struct warm_report report;
      if (read(process->control, &report, sizeof report) == sizeof report) {
        *ending = (struct ending){report.status, ending->cut, true, report.cpu_us, 0};
        break;
      }
      events[CONTROL].fd = -1;
    }
    if (events[EXIT].revents) break;
    talking = forward(process->output, &allowance);
    elapsed = now_us() - start;
    if (events[PITH].revents) take_stop_request();
    if (ending->cut) {
      if (elapsed - cut_at > PATIENCE_US) break;
      continue;
    }
    if (events[PITH].revents) ending->cut = STOPPED;
    else if (allowance < 0) ending->cut = TOO_MUCH_OUTPUT;
    else if (elapsed > timeout_us) ending->cut = TIME;
    else if (elapsed - counted_at > CENSUS_INTERVAL_US) {
      ending->cut = exceeded(process);
      counted_at = elapsed;
    }
    if (!ending->cut) continue;
    // A warm process ends only the first process of its run.
    if (process->control < 0 || ending->cut == PROCESSES) break;
    tell(process, WARM_STOP);
    cut_at = elapsed;
  }
  if (!ending->still_warm) finish(process, ending);
  kill_children(is_warm);
  forward(process->output, &allowance);
  if (!ending->still_warm) close(process->output);
  if (allowance < 0) ending->cut = TOO_MUCH_OUTPUT;
  // A full disk fails the command before the next count sees it.
  else if (!ending->cut && !ending->still_warm && disk_used() >= limits.disk) ending->cut = DISK;
}

void execute(const struct field *fields, size_t count) {
  enum mode mode = atoi(fields[MODE].bytes);
  struct process fresh = {0};
  struct process *process = mode == FRESH ? &fresh : &berths[atoi(fields[BERTH].bytes) % BERTHS];
  if (mode == WARM_UP && process->pid) {
    finish(process, &(struct ending){0});
    close(process->output);
  }
  if (!process->pid) *process = spawn(fields, count, mode != FRESH);
  if (mode != FRESH) tell(process, WARM_GO);
  struct ending ending = {0};
  watch(process, atoll(fields[TIMEOUT_MS].bytes) * 1000, &ending);
  struct rusage own;
  getrusage(RUSAGE_SELF, &own);
  ending.runner_cpu_us = cpu_us(&own);
  reply(ENDED, &ending, sizeof ending);
}
