// System call filters, for the ways out that file rules do not cover.
#include "calls.h"
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/ioctl.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#define IF_X86(...) __VA_ARGS__
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#define IF_X86(...)
#else
#error "the sandbox supports x86-64 and AArch64"
#endif

#define X32_CALLS 0x40000000
#define SOCKET_TYPE_MASK 0xf
#define IOCTL_TYPE(letter) ((letter) << _IOC_TYPESHIFT)

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define UNLESS(value, skip) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skip)
#define ON(value, action) UNLESS(value, 1), RETURN(action)

#define ALLOW SECCOMP_RET_ALLOW
#define DENY (SECCOMP_RET_ERRNO | EPERM)
#define UNKNOWN (SECCOMP_RET_ERRNO | ENOSYS)
#define NO_IOCTL (SECCOMP_RET_ERRNO | ENOTTY)
#define PRETEND SECCOMP_RET_ERRNO
#define ASK_KEEPER SECCOMP_RET_USER_NOTIF

// Another architecture's calls have other numbers, and would pass unseen.
#define LOAD_NATIVE_CALL                                                                           \
  LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0),                             \
      RETURN(SECCOMP_RET_KILL_PROCESS), LOAD(nr),                                                  \
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, X32_CALLS, 0, 1), RETURN(DENY)

// Older kernels otherwise slow every filtered process with a speculation barrier.
#define INSTALL(rules, flags)                                                                      \
  syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, (flags) | SECCOMP_FILTER_FLAG_SPEC_ALLOW,          \
          &(struct sock_fprog){COUNT(rules), rules})

// A read-only mount does not stop a connection to a Unix socket on it.
void deny_sockets(void) {
  // clang-format off
  struct sock_filter rules[] = {
      LOAD_NATIVE_CALL,
      ON(SYS_socket, DENY),
      ON(SYS_io_uring_setup, DENY),
      ON(SYS_open_by_handle_at, DENY),
      ON(SYS_keyctl, DENY),
      ON(SYS_add_key, DENY),
      ON(SYS_request_key, DENY),
      // One of a datagram pair can still send to any address.
      UNLESS(SYS_socketpair, 9),
      LOAD(args[0]),
      UNLESS(AF_UNIX, 6),
      LOAD(args[1]),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, SOCKET_TYPE_MASK),
      ON(SOCK_STREAM, ALLOW),
      ON(SOCK_SEQPACKET, ALLOW),
      RETURN(DENY),
      RETURN(ALLOW),
  };
  // clang-format on
  if (INSTALL(rules, 0)) die("cannot install a seccomp filter");
}

// Landlock leaves file metadata, other processes and System V objects open.
// Returns the descriptor on which the keeper is asked, or -1 if an outer keeper answers already.
int guard_what_landlock_misses(void) {
  // clang-format off
  struct sock_filter rules[] = {
      LOAD_NATIVE_CALL,
      ON(SYS_kill, ASK_KEEPER), ON(SYS_tkill, ASK_KEEPER), ON(SYS_tgkill, ASK_KEEPER),
      ON(SYS_rt_sigqueueinfo, ASK_KEEPER), ON(SYS_rt_tgsigqueueinfo, ASK_KEEPER),
      ON(SYS_fchmod, ASK_KEEPER), ON(SYS_fchmodat, ASK_KEEPER), IF_X86(ON(SYS_chmod, ASK_KEEPER), )
      ON(SYS_fchown, PRETEND), ON(SYS_fchownat, PRETEND),
      IF_X86(ON(SYS_utime, PRETEND), ON(SYS_utimes, PRETEND), ON(SYS_futimesat, PRETEND),
             ON(SYS_chown, PRETEND), ON(SYS_lchown, PRETEND), )
      ON(SYS_setpriority, PRETEND), ON(SYS_ioprio_set, PRETEND), ON(SYS_sched_setaffinity, PRETEND),
      ON(SYS_sched_setscheduler, PRETEND), ON(SYS_sched_setparam, PRETEND),
      ON(SYS_sched_setattr, PRETEND),
      // This list does not know what later calls can do.
      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, CALL_FILE_SETATTR, 0, 1), RETURN(UNKNOWN),
      ON(CALL_FCHMODAT2, UNKNOWN), ON(SYS_pidfd_send_signal, UNKNOWN),
      // A watch reports the names of files in folders that cannot be listed.
      ON(SYS_inotify_add_watch, DENY), ON(SYS_fanotify_mark, DENY),
      ON(SYS_setxattr, SECCOMP_RET_ERRNO | ENOTSUP), ON(SYS_lsetxattr, SECCOMP_RET_ERRNO | ENOTSUP),
      ON(SYS_fsetxattr, SECCOMP_RET_ERRNO | ENOTSUP), ON(CALL_SETXATTRAT, DENY),
      ON(SYS_removexattr, DENY), ON(SYS_lremovexattr, DENY), ON(SYS_fremovexattr, DENY),
      ON(CALL_REMOVEXATTRAT, DENY), ON(CALL_FILE_SETATTR, DENY),
      ON(SYS_shmget, DENY), ON(SYS_shmat, DENY), ON(SYS_shmctl, DENY),
      ON(SYS_semget, DENY), ON(SYS_semop, DENY), ON(SYS_semtimedop, DENY), ON(SYS_semctl, DENY),
      ON(SYS_msgget, DENY), ON(SYS_msgsnd, DENY), ON(SYS_msgrcv, DENY), ON(SYS_msgctl, DENY),
      ON(SYS_mq_open, DENY), ON(SYS_mq_unlink, DENY),
      // By path, this is also how `touch` learns that it could not create a file.
      UNLESS(SYS_utimensat, 4), LOAD(args[1]), ON(0, PRETEND), RETURN(DENY),
      UNLESS(SYS_prlimit64, 4), LOAD(args[0]), ON(0, ALLOW), RETURN(DENY),
      // A descriptor's owner is sent SIGIO.
      UNLESS(SYS_fcntl, 6), LOAD(args[1]), ON(F_SETOWN, DENY), ON(F_SETOWN_EX, DENY), RETURN(ALLOW),
      UNLESS(SYS_ioctl, 14), LOAD(args[1]), ON(FIOSETOWN, DENY), ON(SIOCSPGRP, DENY),
      // Those of file systems change a file that is open only for reading: ext4's, XFS's, Btrfs's.
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, IOCTL_TYPE(_IOC_TYPEMASK)),
      ON(IOCTL_TYPE('f'), NO_IOCTL), ON(IOCTL_TYPE('v'), NO_IOCTL), ON(IOCTL_TYPE('X'), NO_IOCTL),
      ON(IOCTL_TYPE(0x94), NO_IOCTL),
      RETURN(ALLOW),
  };
  // clang-format on
  int listener = INSTALL(rules, SECCOMP_FILTER_FLAG_NEW_LISTENER);
  if (listener >= 0) return listener;
  // A process has one listener at most. Only Pith's own stands in for this one.
  if (errno != EBUSY || syscall(SYS_kill, 0, KEEPER_PROBE)) die("cannot install a seccomp filter");
  return -1;
}
