// Scratch space. What Pith put there has the sticky bit; everything else is a run's output.
#include "runner.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Each level takes a descriptor and some stack, so folders are not followed further down.
#define DEEPEST 256

static int depth;
static bool has_lifted;

typedef uint64_t visitor(int folder, const char *name, const struct stat *entry);

// Adds up `visit` over a folder's entries. Never follows a link.
static uint64_t sum_over(int parent, const char *name, visitor *visit) {
  if (depth == DEEPEST) return limits.disk;
  int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *entries = folder < 0 ? NULL : fdopendir(folder);
  if (!entries) return 0;
  uint64_t sum = 0;
  depth++;
  for (struct dirent *entry; (entry = readdir(entries));) {
    struct stat status;
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..") &&
        !fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW))
      sum += visit(folder, entry->d_name, &status);
  }
  depth--;
  closedir(entries);
  return sum;
}

static uint64_t visit_top(const char *path, visitor *visit) {
  struct stat entry;
  uint64_t result;
  do {
    has_lifted = false;
    result = lstat(path, &entry) ? 0 : visit(AT_FDCWD, path, &entry);
  } while (has_lifted);
  return result;
}

static bool open_up(int folder, const char *name, const struct stat *entry, mode_t rights) {
  return !(~entry->st_mode & rights) || !fchmodat(folder, name, entry->st_mode | rights, 0);
}

// Moves a folder that lies too deep to the top, for the next round.
static void lift(int folder, const char *name, const struct stat *entry) {
  char top[PATH_MAX + 32];
  snprintf(top, sizeof top, "%s/deep-%ju", scratch, (uintmax_t)entry->st_ino);
  has_lifted |= !renameat(folder, name, AT_FDCWD, top);
}

// Returns 1 if the entry is still there.
static uint64_t remove_entry(int folder, const char *name, const struct stat *entry) {
  if (!S_ISDIR(entry->st_mode)) return unlinkat(folder, name, 0) != 0;
  open_up(folder, name, entry, S_IRWXU);
  if (depth == DEEPEST) lift(folder, name, entry);
  else sum_over(folder, name, remove_entry);
  return unlinkat(folder, name, AT_REMOVEDIR) != 0;
}

void remove_tree(const char *path) { visit_top(path, remove_entry); }

static uint64_t mix(uint64_t hash, uint64_t value) { return (hash ^ value) * 0x100000001b3; }

static uint64_t sweep_entry(int folder, const char *name, const struct stat *entry) {
  if (!(entry->st_mode & S_ISVTX)) return remove_entry(folder, name, entry);
  uint64_t hash = mix(mix(1, entry->st_ino), entry->st_mode);
  for (const char *letter = name; *letter; letter++) hash = mix(hash, *letter);
  if (S_ISDIR(entry->st_mode)) return mix(hash, sum_over(folder, name, sweep_entry));
  return mix(mix(mix(hash, entry->st_size), entry->st_mtim.tv_sec), entry->st_mtim.tv_nsec);
}

static uint64_t sweep_inside(int folder, const char *name, const struct stat *entry) {
  return mix(entry->st_mode, sum_over(folder, name, sweep_entry));
}

// Removes all outputs, and returns a fingerprint of what is left.
uint64_t sweep(void) { return visit_top(writable, sweep_inside); }

static uint64_t size_of(int folder, const char *name, const struct stat *entry) {
  // Empty files are not free either.
  uint64_t own = (entry->st_blocks + 1) * 512;
  if (!S_ISDIR(entry->st_mode)) return own;
  // What cannot be counted may be any amount.
  if (!open_up(folder, name, entry, S_IRUSR | S_IXUSR)) return limits.disk;
  return own + sum_over(folder, name, size_of);
}

int64_t disk_used(void) { return visit_top(writable, size_of); }

// Makes every folder whose name in `path` is followed by a slash.
void make_folders(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = 0;
    if (mkdir(path, S_ISVTX | 0755) && errno != EEXIST) die(path);
    *slash = '/';
  }
}

void write_file(char *path, const char *bytes, size_t size, bool executable) {
  if (unlink(path)) make_folders(path);
  int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, S_ISVTX | (executable ? 0755 : 0644));
  if (fd < 0) die(path);
  for (ssize_t written; size; bytes += written, size -= written)
    if ((written = write(fd, bytes, size)) < 0) die(path);
  // With an old date, a change within the same clock tick shows in the fingerprint too.
  futimens(fd, (struct timespec[]){{.tv_sec = 1000000000}, {.tv_sec = 1000000000}});
  close(fd);
}
