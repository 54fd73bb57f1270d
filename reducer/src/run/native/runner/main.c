#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

struct limits limits;
char scratch[PATH_MAX];
const char *writable = scratch;

static int lifeline = -1, program = -1, rules = -1;
static uid_t user;
// Landlock cannot mount a toolchain elsewhere, so reaching one inside root's home takes the right
// to search any folder. The rules still decide what can be read.
static bool keeps_search;

void die(const char *what) {
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  _exit(125);
}

static void read_options(int argc, char **argv) {
  for (int option; (option = getopt(argc, argv, "+f:x:u:sL:r:D:m:p:d:o:")) != -1;) {
    switch (option) {
    case 'f': lifeline = atoi(optarg); break;
    case 'x': program = atoi(optarg); break;
    case 'u': user = atoi(optarg); break;
    case 's': keeps_search = true; break;
    case 'L': rules = landlock_rules(atoi(optarg)); break;
    case 'r': landlock_allow_view(rules, optarg); break;
    case 'D': landlock_allow_device(rules, optarg); break;
    case 'm': limits.memory = atoll(optarg); break;
    case 'p': limits.processes = atoll(optarg); break;
    case 'd': limits.disk = atoll(optarg); break;
    case 'o': limits.output = atoll(optarg); break;
    default: _exit(125);
    }
  }
}

// A descriptor that Pith's own parent left open would be a way out.
static void close_inherited_descriptors(void) {
  if (syscall(SYS_close_range, 3, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
  for (int fd = 3; fd < 1024; fd++) fcntl(fd, F_SETFD, FD_CLOEXEC);
}

static int ambient_search(int operation) {
  return prctl(PR_CAP_AMBIENT, operation, CAP_DAC_READ_SEARCH, 0, 0);
}

static void drop_privileges(void) {
  if (keeps_search) prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP);
  // A job's own sandboxes need it too.
  else keeps_search = rules >= 0 && getuid() && ambient_search(PR_CAP_AMBIENT_IS_SET) == 1;
  if (user) {
    // Bubblewrap covers parts of root's /proc, and the kernel then refuses a nested sandbox its
    // own.
    if (rules < 0) mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL);
    if (setgroups(0, NULL) || setgid(user) || setuid(user)) die("cannot give up root");
  }
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  uint32_t kept = keeps_search ? 1 << CAP_DAC_READ_SEARCH : 0;
  struct __user_cap_data_struct capabilities[2] = {{kept, kept, kept}};
  if (syscall(SYS_capset, &header, capabilities) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
      (kept && ambient_search(PR_CAP_AMBIENT_RAISE)))
    die(kept ? "a toolchain is in a folder that only root can enter; move it or open the folder"
             : "cannot give up privileges");
  // Commands run as the same user, and must not reach Pith's pipes through /proc.
  prctl(PR_SET_DUMPABLE, 0);
}

static void make_scratch(void) {
  if (rules < 0) {
    // The file system is this sandbox's alone, and a fixed path makes runs repeatable.
    writable = "/dev/shm";
    if (mkdir(strcpy(scratch, "/dev/shm/pith"), S_ISVTX | 0700)) die("cannot make scratch space");
    return;
  }
  const char *parents[] = {"/dev/shm", getenv("TMPDIR"), "/tmp"};
  for (size_t i = 0; i < COUNT(parents); i++) {
    struct statvfs system;
    if (!parents[i] || statvfs(parents[i], &system) || system.f_flag & ST_NOEXEC) continue;
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/pith-XXXXXX", parents[i]);
    if (mkdtemp(pattern) && realpath(pattern, scratch)) return;
  }
  die("cannot make scratch space in /dev/shm, $TMPDIR or /tmp");
}

static void lower_limit(int resource, rlim_t value) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  if (value < limit.rlim_max) limit.rlim_max = value;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(resource, &limit);
}

static void lower_limits(void) {
  // The kernel pipes a core to a crash collector whatever the limit, unless it is exactly 1.
  lower_limit(RLIMIT_CORE, 1);
  lower_limit(RLIMIT_FSIZE, limits.disk);
  // Only a backstop between two counts: this limit includes the user's other processes.
  struct sysinfo system;
  sysinfo(&system);
  lower_limit(RLIMIT_NPROC, system.procs + 4 * limits.processes);
}

// Sends `fd`, or receives a descriptor if `fd` is negative. Returns -1 if none arrived.
static int pass_descriptor(int channel, int fd) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof fd)] = {0};
  struct iovec data = {.iov_base = &(char){0}, .iov_len = 1};
  struct msghdr message = {
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  if (fd >= 0) {
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &fd, sizeof fd);
    if (sendmsg(channel, &message, 0) < 0) die("cannot reach the keeper");
  } else if (recvmsg(channel, &message, 0) > 0 && message.msg_controllen) {
    memcpy(&fd, CMSG_DATA(header), sizeof fd);
  }
  return fd;
}

static void confine(int keeper) {
  if (rules >= 0) {
    landlock_allow(rules, scratch, true);
    landlock_enter(rules);
    int listener = guard_what_landlock_misses();
    if (listener >= 0) close(pass_descriptor(keeper, listener));
  }
  // A program under bubblewrap has no socket in view, and needs netlink to nest a sandbox.
  if (rules >= 0 || program < 0) deny_sockets();
  close(keeper);
  close(lifeline);
  lower_limits();
  if (chdir(scratch)) die("cannot enter scratch space");
}

int main(int argc, char **argv) {
  // Without a session of its own, a signal to Pith's process group would end the keeper too.
  setsid();
  close_inherited_descriptors();
  read_options(argc, argv);
  if (rules >= 0 && program >= 0) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", program);
    landlock_allow(rules, path, false);
  }
  drop_privileges();
  umask(022);
  int channel[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel)) die("socketpair");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  make_scratch();
  pid_t confined = fork();
  if (confined) {
    close(channel[1]);
    keep(confined, lifeline, pass_descriptor(channel[0], -1));
  }
  close(channel[0]);
  setsid();
  confine(channel[1]);
  if (program < 0) serve();
  setenv("TMPDIR", scratch, 1);
  setenv("HOME", scratch, 1);
  fexecve(program, argv + optind, environ);
  die("cannot start the program");
}
