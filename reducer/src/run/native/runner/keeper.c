// Waits until the confined half ends or Pith lets go, then leaves nothing behind.
#include "runner.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns the exit code of `confined` if it is among the children that have ended, or else -1.
// One that a command has stopped would no longer hold it to the limits, so that is its end too.
static int reap(pid_t confined) {
  int status;
  for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG | WUNTRACED)) > 0;)
    if (pid == confined)
      return WIFEXITED(status) ? WEXITSTATUS(status)
                               : 128 + (WIFSTOPPED(status) ? SIGKILL : WTERMSIG(status));
  return -1;
}

void keep(pid_t confined, int lifeline, int listener) {
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  enum { LIFELINE, SIGNALS, LISTENER };
  struct pollfd events[] = {
      {lifeline, POLLIN, 0}, {signalfd(-1, &all, 0), POLLIN, 0}, {listener, POLLIN, 0}};
  int code = -1;
  while (confined > 0 && (code = reap(confined)) < 0) {
    poll(events, COUNT(events), -1);
    if (events[LIFELINE].revents) break;
    struct signalfd_siginfo signal;
    if (events[SIGNALS].revents && read(events[SIGNALS].fd, &signal, sizeof signal) > 0 &&
        signal.ssi_signo == SIGTERM)
      break;
    if (events[LISTENER].revents & POLLIN) answer_guarded_call(listener);
    else if (events[LISTENER].revents) events[LISTENER].fd = -1;
  }
  // The end of process 1 takes the namespace's processes and file systems with it.
  if (getpid() != 1) {
    kill_descendants(0);
    remove_tree(scratch);
  }
  _exit(code < 0 ? 128 + SIGKILL : code);
}
