// Prints where a fault happened, as module and offset, then lets the program's own handler run.
#include "shim.h"

#include <execinfo.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <link.h>
#include <ucontext.h>
#include <unistd.h>

// The name of `run/fault.rs`.
#define MARK "\npith-fault:"
#define MOST_FRAMES 10
// A fault this close to the stack pointer is the stack running out.
#define STACK_REACH (64 << 10)

#if defined(__x86_64__)
#define STACK_POINTER(context) (context)->uc_mcontext.gregs[REG_RSP]
#else
#define STACK_POINTER(context) (context)->uc_mcontext.sp
#endif

static struct sigaction programs_own[NSIG];

static bool is_fault(int number) {
  return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE;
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
    *frame = (struct frame){offset, basename(module->dlpi_name)};
    return 1;
  }
  return 0;
}

static void print_stack(const siginfo_t *fault, const ucontext_t *context) {
  char line[1024] = MARK;
  if (llabs((intptr_t)fault->si_addr - (intptr_t)STACK_POINTER(context)) < STACK_REACH) {
    strcat(line, " stack-overflow");
  } else {
    void *addresses[MOST_FRAMES];
    int count = backtrace(addresses, MOST_FRAMES);
    // This function, the handler and the kernel's return path come first.
    for (int i = 3; i < count; i++) {
      struct frame frame = {(uintptr_t)addresses[i], NULL};
      if (dl_iterate_phdr(make_relative, &frame))
        sprintf(line + strlen(line), " %.64s+%#zx", frame.module, frame.address);
    }
  }
  strcat(line, "\n");
  if (write(STDERR_FILENO, line, strlen(line)) < 0) return;
}

static void on_fault(int number, siginfo_t *fault, void *context) {
  // A pointer keeps the compiler from merging the two frames.
  void (*volatile print)(const siginfo_t *, const ucontext_t *) = print_stack;
  bool from_kernel = fault->si_code > 0;
  if (from_kernel) print(fault, context);
  NEXT(sigaction)(number, &programs_own[number], NULL);
  // A real fault happens again on return.
  if (!from_kernel) raise(number);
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
  static char stack[64 << 10];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction ours = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (int number = 1; number < NSIG; number++)
    if (is_fault(number)) NEXT(sigaction)(number, &ours, &programs_own[number]);
}

// The first backtrace loads a library, which is better done once than in every run.
void load_unwinder(void) { backtrace(&(void *){0}, 1); }
