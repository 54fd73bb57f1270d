// The keeper's answers to the calls that are safe only within the sandbox: signals and chmod.
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// Opens what `caller` means by `name` in `folder`; with no name, that descriptor itself.
static int resolve(pid_t caller, int folder, uint64_t name_address) {
  char base[64], name[PATH_MAX] = {0};
  if (folder == AT_FDCWD) snprintf(base, sizeof base, "/proc/%d/cwd", caller);
  else snprintf(base, sizeof base, "/proc/%d/fd/%d", caller, folder);
  int start = open(base, O_PATH);
  if (!name_address) return start;
  struct iovec here = {name, sizeof name - 1}, there = {(void *)name_address, sizeof name - 1};
  int target =
      process_vm_readv(caller, &here, 1, &there, 1, 0) > 0 ? openat(start, name, O_PATH) : -1;
  close(start);
  return target;
}

// The keeper makes the change itself, because the caller could swap the path after a check.
static int change_mode(pid_t caller, int folder, uint64_t name_address, mode_t mode) {
  int target = resolve(caller, folder, name_address);
  if (target < 0) return -ENOENT;
  char handle[32], path[PATH_MAX] = {0};
  snprintf(handle, sizeof handle, "/proc/self/fd/%d", target);
  size_t prefix = strlen(scratch);
  bool inside = readlink(handle, path, sizeof path - 1) > 0 && !strncmp(path, scratch, prefix) &&
                path[prefix] == '/';
  // A closed folder would hide its files from the count.
  struct stat entry;
  if (!fstat(target, &entry) && S_ISDIR(entry.st_mode)) mode |= S_IRUSR | S_IXUSR;
  int error = !inside ? -EPERM : chmod(handle, mode) ? -errno : 0;
  close(target);
  return error;
}

// A negative target is a process group, which is ours if its founder is.
static bool may_signal(pid_t target) {
  return target == 0 || (target != -1 && is_descendant(target < 0 ? -target : target));
}

void answer_guarded_call(int listener) {
  struct seccomp_notif call = {0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call)) return;
  struct seccomp_notif_resp answer = {.id = call.id};
  const __u64 *args = call.data.args;
  switch (call.data.nr) {
#ifdef SYS_chmod
  case SYS_chmod: answer.error = change_mode(call.pid, AT_FDCWD, args[0], args[1]); break;
#endif
  case SYS_fchmod: answer.error = change_mode(call.pid, args[0], 0, args[1]); break;
  case SYS_fchmodat: answer.error = change_mode(call.pid, args[0], args[1], args[2]); break;
  default:
    if (call.data.nr == SYS_kill && args[1] == KEEPER_PROBE) break;
    if (may_signal(args[0])) answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else answer.error = -ESRCH;
  }
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}
