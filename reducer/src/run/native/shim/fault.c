// Prints where a fault happened, as module and offset, then lets the program's own handler run.
#include "shim.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

// As in the runner's `protocol.rs`.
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

// The handler may run on a small stack of the program's, and inside a broken malloc. So its buffers
// are static, and it unwinds with the shim's own copy of libgcc, which allocates nothing.
static char text[(MOST_FRAMES + 1) * (LONGEST_PATH + 64)], program[LONGEST_PATH + 1];
static char *text_end;

static void put(const char *part) { text_end = mempcpy(text_end, part, strnlen(part, LONGEST_PATH)); }

static void put_hex(uintptr_t number) {
  if (number >= 16) put_hex(number / 16);
  *text_end++ = "0123456789abcdef"[number % 16];
}

// `depth` is 0 for the frame that the signal interrupted.
static _Unwind_Reason_Code put_frame(struct _Unwind_Context *context, void *data) {
  int depth = (*(int *)data)++;
  struct frame frame = {_Unwind_GetIP(context), NULL};
  if (depth < 0 || (depth > 0 && !frame.address)) return _URC_NO_REASON;
  // A return address may already lie in the next function.
  if (depth > 0) frame.address--;
  // Code that was compiled at run time has no lasting address.
  if (!dl_iterate_phdr(make_relative, &frame)) frame = (struct frame){0, "?"};
  put(MARK), put(*frame.module ? frame.module : program);
  put("(+0x"), put_hex(frame.address), put(")[0x"), put_hex(frame.address), put("]\n");
  return depth + 1 < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

__attribute__((noinline)) void print_stack(const char *heading) {
  // This function, the handler and the kernel's return path come first.
  enum { OWN_FRAMES = 3 };
  // A second thread that faults waits its turn. A fault in here finds the lock held by its own thread.
  static pid_t holder;
  pid_t self = gettid(), other = 0;
  while (!__atomic_compare_exchange_n(&holder, &other, self, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
    if (other == self || tgkill(getpid(), other, 0)) return;
    other = 0;
    usleep(1000);
  }
  if (readlink("/proc/self/exe", program, LONGEST_PATH) < 0) strcpy(program, "?");
  text_end = text;
  put(MARK), put(heading), put("\n");
  _Unwind_Backtrace(put_frame, &(int){-OWN_FRAMES});
  ssize_t written = write(STDERR_FILENO, text, text_end - text);
  (void)written;
  __atomic_store_n(&holder, 0, __ATOMIC_RELEASE);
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

// Python and Rust ask for a signal stack that just fits their own handler. A larger one stays.
EXPORT int sigaltstack(const stack_t *wanted, stack_t *previous) {
  stack_t current;
  bool is_smaller = wanted && !(wanted->ss_flags & SS_DISABLE) && !NEXT(sigaltstack)(NULL, &current) &&
                    !(current.ss_flags & SS_DISABLE) && current.ss_size == SPARE_STACK_SIZE &&
                    wanted->ss_size < SPARE_STACK_SIZE;
  return NEXT(sigaltstack)(is_smaller ? NULL : wanted, previous);
}

void watch_faults(void) {
  static char stack[SPARE_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction ours = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (int number = 1; number < NSIG; number++)
    if (is_fault(number)) NEXT(sigaction)(number, &ours, &programs_own[number]);
}
