// File access under Landlock. See landlock(7); rights newer than the build's headers are named
// here.
#include "runner.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/landlock.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// Before version 3, any file that the user owns can be truncated.
#define OLDEST_ABI 3

#define TRUNCATE (1ULL << 14)
#define IOCTL_DEV (1ULL << 15)
#define SCOPE_ABSTRACT_SOCKETS_AND_SIGNALS 3

#define READ_FILES (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE)
#define FILE_RIGHTS (READ_FILES | LANDLOCK_ACCESS_FS_WRITE_FILE | TRUNCATE)
#define RIGHTS_OF_OLDEST_ABI (2 * TRUNCATE - 1)

static uint64_t device_rights;

int landlock_rules(int newest_abi) {
  int abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (abi < 0) die("Landlock is not available");
  if (abi > newest_abi) abi = newest_abi;
  if (abi < OLDEST_ABI) {
    fprintf(stderr, "Landlock has version %d; version %d (Linux 6.2) is needed\n", abi, OLDEST_ABI);
    _exit(125);
  }
  struct {
    uint64_t files, network, scopes;
  } handled = {.files = RIGHTS_OF_OLDEST_ABI | (abi >= 5 ? IOCTL_DEV : 0),
               .scopes = abi >= 6 ? SCOPE_ABSTRACT_SOCKETS_AND_SIGNALS : 0};
  device_rights = handled.files & IOCTL_DEV;
  int rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0) die("cannot make Landlock rules");
  const char *devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"};
  for (size_t i = 0; i < COUNT(devices); i++) landlock_allow(rules, devices[i], true);
  return rules;
}

static void allow(int rules, const char *path, uint64_t rights) {
  struct landlock_path_beneath_attr rule = {.allowed_access = rights,
                                            .parent_fd = open(path, O_PATH | O_CLOEXEC)};
  struct stat entry;
  if (fstat(rule.parent_fd, &entry)) return;
  if (!S_ISDIR(entry.st_mode)) rule.allowed_access &= FILE_RIGHTS | IOCTL_DEV;
  if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0)) die(path);
  close(rule.parent_fd);
}

void landlock_allow(int rules, const char *path, bool may_write) {
  allow(rules, path, may_write ? RIGHTS_OF_OLDEST_ABI : READ_FILES | LANDLOCK_ACCESS_FS_READ_DIR);
}

// A rule covers all beneath its folder, so the whole machine is allowed piece by piece: /dev holds
// terminals, disks and the scratch space of others. Within a job, / cannot be listed and has none.
void landlock_allow_view(int rules, const char *path) {
  DIR *root = strcmp(path, "/") ? NULL : opendir(path);
  if (!root) return landlock_allow(rules, path, false);
  allow(rules, path, LANDLOCK_ACCESS_FS_READ_DIR);
  for (struct dirent *entry; (entry = readdir(root));) {
    char piece[NAME_MAX + 2];
    snprintf(piece, sizeof piece, "/%s", entry->d_name);
    // Where a link leads is covered by another piece.
    if (entry->d_type != DT_LNK && strcmp(piece, "/.") && strcmp(piece, "/..") &&
        strcmp(piece, "/dev"))
      landlock_allow(rules, piece, false);
  }
  closedir(root);
}

void landlock_allow_device(int rules, const char *path) {
  allow(rules, path, FILE_RIGHTS | LANDLOCK_ACCESS_FS_READ_DIR | device_rights);
}

void landlock_enter(int rules) {
  if (syscall(SYS_landlock_restrict_self, rules, 0)) die("cannot enter the Landlock rules");
  close(rules);
}
