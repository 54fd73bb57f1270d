// Reads Pith's requests from standard input and answers on standard output.
#include "runner.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

struct header {
  uint32_t kind, size;
};

static void receive(void *buffer, size_t size) {
  for (ssize_t got; size; buffer = (char *)buffer + got, size -= got)
    if ((got = read(STDIN_FILENO, buffer, size)) <= 0) _exit(0);
}

void reply(enum reply kind, const void *bytes, size_t size) {
  struct header header = {kind, size};
  struct iovec parts[] = {{&header, sizeof header}, {(void *)bytes, size}};
  // No signal is handled here, so a write to a pipe is whole or fails.
  if (writev(STDOUT_FILENO, parts, COUNT(parts)) != (ssize_t)(sizeof header + size)) _exit(0);
}

// During a run, Pith sends nothing else.
void take_stop_request(void) { receive(&(struct header){0}, sizeof(struct header)); }

static void send_file(const char *path) {
  int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  struct stat file;
  if (fd < 0 || fstat(fd, &file) || !S_ISREG(file.st_mode)) {
    reply(MISSING, NULL, 0);
  } else {
    void *bytes = mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    reply(CONTENT, bytes, file.st_size);
    munmap(bytes, file.st_size);
  }
  close(fd);
}

static void handle(enum request kind, const struct field *fields, size_t count) {
  static uint64_t sealed;
  switch (kind) {
  case WRITE: write_file(fields[0].bytes, fields[1].bytes, fields[1].size, fields[2].size); break;
  case FOLDER: make_folders(fields[0].bytes); break;
  case REMOVE: remove_tree(fields[0].bytes); break;
  case SEAL: sealed = sweep(); break;
  case SWEEP: reply(SWEPT, &(bool){sweep() == sealed}, 1); break;
  case READ: send_file(fields[0].bytes); break;
  case RUN: execute(fields, count); break;
  case STOP: break; // The run ended first.
  }
}

void serve(void) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  reply(READY, scratch, strlen(scratch));
  for (;;) {
    struct header header;
    receive(&header, sizeof header);
    char *body = malloc(header.size + 1);
    // A field is its size, its bytes and a NUL.
    const size_t overhead = sizeof(uint32_t) + 1;
    receive(body, header.size);
    struct field *fields = NULL;
    size_t count = 0;
    for (char *next = body; next < body + header.size; next += fields[count++].size + overhead) {
      fields = realloc(fields, (count + 1) * sizeof *fields);
      memcpy(&fields[count].size, next, sizeof(uint32_t));
      fields[count].bytes = next + sizeof(uint32_t);
    }
    handle(header.kind, fields, count);
    free(fields);
    free(body);
  }
}
