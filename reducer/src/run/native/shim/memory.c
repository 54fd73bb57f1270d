// Saves a process's private memory and puts it back. Nothing here may allocate.
#include "shim.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MOST_REGIONS 4096
// Past this size, copying everything back costs more than a fork's page faults.
#define MOST_BYTES (48 << 20)

struct region {
  uintptr_t start, end;
  bool writable, private, is_stack;
};

struct layout {
  size_t count;
  struct region regions[MOST_REGIONS];
};

struct snapshot {
  int maps;
  uintptr_t heap_end;
  // The bytes to copy, which are within the writable regions.
  struct layout mapped, saved, current;
  char text[MOST_REGIONS * 256];
  char bytes[MOST_BYTES];
};

static uintptr_t hexadecimal(const char **text) {
  uintptr_t value = 0;
  for (char digit; (digit = *(*text)++) >= '0';)
    value = value * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
  return value;
}

static bool read_layout(struct snapshot *snapshot, struct layout *layout) {
  size_t size = 0;
  syscall(SYS_lseek, snapshot->maps, 0L, SEEK_SET);
  for (long got; (got = syscall(SYS_read, snapshot->maps, snapshot->text + size,
                                sizeof snapshot->text - size));
       size += got)
    if (got < 0) return false;
  layout->count = 0;
  for (const char *line = snapshot->text, *end = line + size, *next; line < end; line = next + 1) {
    if (!(next = memchr(line, '\n', end - line)) || layout->count == MOST_REGIONS) return false;
    struct region *region = &layout->regions[layout->count++];
    region->start = hexadecimal(&line);
    region->end = hexadecimal(&line);
    region->writable = line[1] == 'w';
    region->private = line[3] == 'p';
    region->is_stack = !memcmp(next - strlen(" [stack]"), " [stack]", strlen(" [stack]"));
  }
  return true;
}

static void copy(struct snapshot *snapshot, bool back) {
  char *bytes = snapshot->bytes;
  for (size_t i = 0; i < snapshot->saved.count; i++) {
    struct region region = snapshot->saved.regions[i];
    size_t size = region.end - region.start;
    if (back) memcpy((void *)region.start, bytes, size);
    else memcpy(bytes, (void *)region.start, size);
    bytes += size;
  }
}

// Returns NULL if forking is the better way.
struct snapshot *take_snapshot(void *stack_in_use) {
  struct snapshot *snapshot = mmap(NULL, sizeof *snapshot, PROT_READ | PROT_WRITE,
                                   MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (snapshot == MAP_FAILED) return NULL;
  snapshot->maps = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
  if (!read_layout(snapshot, &snapshot->mapped)) return NULL;
  snapshot->heap_end = syscall(SYS_brk, 0L);
  // Of malloc's top chunk only the header matters, and the rest stays mapped from run to run.
  uintptr_t heap_used = snapshot->heap_end - mallinfo2().keepcost + 4 * sizeof(size_t);
  size_t total = 0;
  for (size_t i = 0; i < snapshot->mapped.count; i++) {
    struct region region = snapshot->mapped.regions[i];
    if (!region.writable || !region.private) continue;
    if (region.is_stack && region.start < (uintptr_t)stack_in_use)
      region.start = (uintptr_t)stack_in_use;
    if (region.start < heap_used && heap_used < region.end) region.end = heap_used;
    snapshot->saved.regions[snapshot->saved.count++] = region;
    total += region.end - region.start;
  }
  if (total > MOST_BYTES) return NULL;
  copy(snapshot, false);
  return snapshot;
}

// Calls `mend` on each part of `layout` that `other` does not cover.
static bool for_each_gap(const struct layout *layout, const struct layout *other,
                         bool (*mend)(struct region gap)) {
  const struct region *cover = other->regions, *last = cover + other->count;
  for (size_t i = 0; i < layout->count; i++) {
    struct region rest = layout->regions[i];
    while (!rest.is_stack && rest.start < rest.end) {
      while (cover < last && cover->end <= rest.start) cover++;
      if (cover < last && cover->start <= rest.start) {
        if (cover->writable != rest.writable) return false;
        rest.start = cover->end;
        continue;
      }
      struct region gap = rest;
      if (cover < last && cover->start < gap.end) gap.end = cover->start;
      if (!mend(gap)) return false;
      rest.start = gap.end;
    }
  }
  return true;
}

static bool unmap(struct region gap) {
  return !syscall(SYS_munmap, gap.start, gap.end - gap.start);
}

static bool map_again(struct region gap) {
  return gap.writable && gap.private &&
         syscall(SYS_mmap, gap.start, gap.end - gap.start, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0L) != -1;
}

bool restore_snapshot(struct snapshot *snapshot) {
  syscall(SYS_brk, snapshot->heap_end);
  if (!read_layout(snapshot, &snapshot->current) ||
      !for_each_gap(&snapshot->current, &snapshot->mapped, unmap) ||
      !for_each_gap(&snapshot->mapped, &snapshot->current, map_again))
    return false;
  copy(snapshot, true);
  return true;
}
