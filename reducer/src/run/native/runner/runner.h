// The first program in every sandbox. It splits in two: a keeper, which outlives whatever runs
// and cleans up, and a confined half, which serves Pith's requests or becomes a given program.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// main.c
struct limits {
  int64_t memory, processes, disk, output;
};
extern struct limits limits;
extern char scratch[];
// The folder that holds all that a command can write: scratch space, or one around it.
extern const char *writable;
_Noreturn void die(const char *what);

// keeper.c
_Noreturn void keep(pid_t confined, int lifeline, int listener);

// landlock.c
int landlock_rules(int newest_abi);
void landlock_allow(int rules, const char *path, bool may_write);
void landlock_allow_view(int rules, const char *path);
void landlock_allow_device(int rules, const char *path);
void landlock_enter(int rules);

// seccomp.c
void deny_sockets(void);
int guard_what_landlock_misses(void);

// supervise.c
// Not a signal: a `kill` with this number succeeds only where a keeper answers.
#define KEEPER_PROBE 0x70697468
void answer_guarded_call(int listener);

// processes.c
struct census {
  int64_t tasks, resident;
};
bool is_descendant(pid_t pid);
struct census count_descendants(pid_t oldest);
void kill_descendants(pid_t oldest);
void kill_children(bool is_spared(pid_t child));

// tree.c
void write_file(char *path, const char *bytes, size_t size, bool executable);
void make_folders(char *path);
void remove_tree(const char *path);
uint64_t sweep(void);
int64_t disk_used(void);

// serve.c; the numbers are those of `run/wire.rs`.
enum request { WRITE, FOLDER, REMOVE, SEAL, SWEEP, READ, RUN, STOP };
enum reply { READY, OUTPUT, ENDED, SWEPT, CONTENT, MISSING };
struct field {
  char *bytes;
  uint32_t size;
};
_Noreturn void serve(void);
void reply(enum reply kind, const void *bytes, size_t size);
void take_stop_request(void);

// execute.c
void execute(const struct field *fields, size_t count);
