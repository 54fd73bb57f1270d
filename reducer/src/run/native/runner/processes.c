// Finds this process's descendants. It is a subreaper, so none can leave the family.
#include "runner.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct process {
  pid_t pid, parent, group;
  long threads, resident_pages;
};

// Returns what follows the last `separator` in a small file.
static const char *tail_of(const char *path, char separator) {
  static char text[1024];
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return "";
  ssize_t size = read(fd, text, sizeof text - 1);
  close(fd);
  text[size < 0 ? 0 : size] = 0;
  const char *last = strrchr(text, separator);
  return last ? last + 1 : "";
}

static bool look_up(pid_t pid, struct process *process) {
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  process->pid = pid;
  // Fields 3 to 24 of proc_pid_stat(5).
  return sscanf(tail_of(path, ')'),
                " %*c %d %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %*s %*s "
                "%*s %ld",
                &process->parent, &process->group, &process->threads,
                &process->resident_pages) == 4;
}

bool is_descendant(pid_t pid) {
  pid_t self = getpid();
  for (struct process process; pid > 0 && look_up(pid, &process); pid = process.parent)
    if (process.parent == self) return true;
  return false;
}

// Ids are handed out in a cycle, so those since `oldest` end at the newest. Zero means all.
static bool started_since(pid_t pid, pid_t oldest, pid_t newest) {
  if (!oldest || !newest) return true;
  return oldest <= newest ? pid >= oldest && pid <= newest : pid >= oldest || pid <= newest;
}

static struct census visit_descendants(pid_t oldest, void (*visit)(const struct process *)) {
  struct census census = {0};
  DIR *all = opendir("/proc");
  if (!all) die("cannot list processes");
  pid_t newest = atoi(tail_of("/proc/loadavg", ' '));
  for (struct dirent *entry; (entry = readdir(all));) {
    pid_t pid = atoi(entry->d_name);
    struct process process;
    if (!pid || !started_since(pid, oldest, newest) || !is_descendant(pid) ||
        !look_up(pid, &process))
      continue;
    census.tasks += process.threads ? process.threads : 1;
    census.resident += process.resident_pages * getpagesize();
    if (visit) visit(&process);
  }
  closedir(all);
  return census;
}

struct census count_descendants(pid_t oldest) { return visit_descendants(oldest, NULL); }

static void end(const struct process *process) {
  // A whole group dies at once, however fast it forks.
  if (process->group > 1 && process->group != getpgrp()) kill(-process->group, SIGKILL);
  kill(process->pid, SIGKILL);
  waitpid(process->pid, NULL, WNOHANG);
}

void kill_descendants(pid_t oldest) {
  while (visit_descendants(oldest, end).tasks) usleep(200);
}

// Orphans become this process's children, and once they are killed so do theirs.
void kill_children(bool is_spared(pid_t child)) {
  for (bool found = true; found;) {
    FILE *children = fopen("/proc/thread-self/children", "re");
    if (!children) return;
    found = false;
    for (pid_t child; fscanf(children, "%d", &child) == 1;) {
      if (is_spared(child)) continue;
      kill(-child, SIGKILL);
      found |= !kill(child, SIGKILL) && waitpid(child, NULL, 0) == child;
    }
    fclose(children);
  }
}
