// Prints where a fault happened, as module and offset, then lets the program's own handler run.
#include "shim.h"

#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The name of `run/output.rs`.
#define MARK "pith-frame: "
#define MOST_FRAMES 64
#define LONGEST_PATH 255

static struct sigaction programs_own[NSIG];

static bool is_fault(int number) {
  return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
         number == SIGABRT || number == SIGTRAP;
}

struct frame {
  uintptr_t address;
  const char *module;
};

// Unlike dladdr, this does not search the symbols, of which LLVM has tens of thousands.
static int make_relative(struct dl_phdr_info *module, size_t size, void *data) {
  (void)size;
  struct frame *frame = data;
  uintptr_t offset = frame->address - module->dlpi_addr;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || offset - segment->p_vaddr >= segment->p_memsz) continue;
    *frame = (struct frame){offset, module->dlpi_name};
    return 1;
  }
  return 0;
}

__attribute__((noinline)) void print_stack(const char *heading) {
  // This function, the handler and the kernel's return path come first.
  enum { OWN_FRAMES = 3 };
  void *addresses[OWN_FRAMES + MOST_FRAMES];
  char text[MOST_FRAMES * (LONGEST_PATH + 64)], program[LONGEST_PATH + 1] = {0};
  if (readlink("/proc/self/exe", program, LONGEST_PATH) < 0) strcpy(program, "?");
  size_t size = sprintf(text, MARK "%s\n", heading);
  int count = backtrace(addresses, OWN_FRAMES + MOST_FRAMES);
  for (int i = OWN_FRAMES; i < count; i++) {
    struct frame frame = {(uintptr_t)addresses[i], NULL};
    // A return address may already lie in the next function.
    if (i > OWN_FRAMES) frame.address--;
    // Code that was compiled at run time has no lasting address.
    if (!dl_iterate_phdr(make_relative, &frame)) frame = (struct frame){0, "?"};
    size += sprintf(text + size, MARK "%.*s(+0x%zx)[0x%zx]\n", LONGEST_PATH,
                    *frame.module ? frame.module : program, frame.address, frame.address);
  }
  if (write(STDERR_FILENO, text, size) < 0) return;
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  (void)context;
  // A program with a handler for aborts prints its own stack, but Python's has no native frames.
  if (fault->si_code > 0 || programs_own[number].sa_handler == SIG_DFL ||
      !strncmp(program_invocation_short_name, "python", 6))
    print_stack("fault");
  NEXT(sigaction)(number, &programs_own[number], NULL);
  // A real fault happens again on return.
  if (fault->si_code <= 0 || number == SIGTRAP) raise(number);
}

EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
  struct sigaction current;
  if (!is_fault(number) || NEXT(sigaction)(number, NULL, &current) ||
      current.sa_sigaction != on_fault)
    return NEXT(sigaction)(number, action, previous);
  current = programs_own[number];
  if (action) programs_own[number] = *action;
  if (previous) *previous = current;
  return 0;
}

EXPORT sighandler_t signal(int number, sighandler_t handler) {
  if (!is_fault(number)) return NEXT(signal)(number, handler);
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, previous;
  return sigaction(number, &action, &previous) ? SIG_ERR : previous.sa_handler;
}

void watch_faults(void) {
  static char stack[SPARE_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction ours = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (int number = 1; number < NSIG; number++)
    if (is_fault(number)) NEXT(sigaction)(number, &ours, &programs_own[number]);
}

// The first backtrace loads a library, which is better done once than in every run.
void load_unwinder(void) { backtrace(&(void *){0}, 1); }
