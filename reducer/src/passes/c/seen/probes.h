#ifndef PITH_PROBES
#define PITH_PROBES
/* Any statement can be switched off, which the compiler would warn of. */
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wreturn-type"
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wsometimes-uninitialized"

/* Under names of their own, so that they clash with no declaration in the program. */
#ifdef __cplusplus
extern "C" {
#endif
int pith_open(const char *, int, ...) __asm__("open");
long pith_read(int, void *, unsigned long) __asm__("read");
long pith_write(int, const void *, unsigned long) __asm__("write");
#ifdef __cplusplus
}
#endif

/* Threads share the records without a lock, which would hide the program's own races. */
#define PITH_FUNCTION __attribute__((no_sanitize_thread)) static
#define PITH_BYTE(part, at) ((const volatile unsigned char *)part->start)[at]
#define PITH_DIGIT(number) "0123456789abcdef"[(number) & 15]

/* A number, or an array of them. */
struct pith_part { char kind; const volatile void *start; unsigned size; unsigned long bytes; };

/* Prints each new value of a probe as "pith-seen PROBE", and "KIND SIZE BYTES" for each part. It does so at once,
   since the program may crash. */
PITH_FUNCTION void pith_see(unsigned probe, const struct pith_part *parts, unsigned long count) {
  static struct { unsigned count, hashes[PITH_MOST_VALUES]; } all[PITH_PROBE_COUNT];
  char line[32 + PITH_MOST_PARTS * (8 + 2 * 8 * PITH_MOST_ELEMENTS)], *end = line;
  const struct pith_part *part;
  unsigned hash = 0, at;
  if (all[probe].count >= PITH_MOST_VALUES) return;
  for (part = parts; part < parts + count; part++) {
    if (part->kind == '?' || part->bytes > part->size * PITH_MOST_ELEMENTS) return;
    for (at = 0; at < part->bytes; at++) hash = (unsigned)(hash * 1000003ull + PITH_BYTE(part, at));
  }
  for (at = 0; at < all[probe].count && at < PITH_MOST_VALUES; at++)
    if (all[probe].hashes[at] == hash) return;
  all[probe].hashes[all[probe].count++ % PITH_MOST_VALUES] = hash;
  for (at = 0; at < 11; at++) *end++ = "\npith-seen "[at];
  for (at = 8; at--;) *end++ = PITH_DIGIT(probe >> 4 * at);
  for (part = parts; part < parts + count; part++) {
    *end++ = ' ', *end++ = part->kind, *end++ = ' ', *end++ = (char)('0' + part->size), *end++ = ' ';
    for (at = 0; at < part->bytes; at++) *end++ = PITH_DIGIT(PITH_BYTE(part, at) >> 4), *end++ = PITH_DIGIT(PITH_BYTE(part, at));
  }
  *end++ = '\n';
  pith_write(2, line, (unsigned long)(end - line));
}

/* 0, or one more than the truth that a probe is made to give. */
PITH_FUNCTION int pith_switch(unsigned probe) {
  static char all[PITH_PROBE_COUNT], is_read;
  if (!is_read) {
    int file = pith_open(PITH_SWITCHES, 0);
    if (file >= 0) pith_read(file, all, sizeof all);
    is_read = 1;
  }
  return all[probe];
}

PITH_FUNCTION int pith_truth(unsigned probe, unsigned char truth) {
  static unsigned char known[PITH_PROBE_COUNT];
  struct pith_part part = {'u', &truth, 1, 1};
  if (pith_switch(probe)) return pith_switch(probe) - 1;
  if (!(known[probe] >> truth & 1)) known[probe] |= 1 << truth, pith_see(probe, &part, 1);
  return truth;
}

#define PITH_KIND(x)                                                                                        \
  _Generic((x), float: 'f', double: 'f', char: (char)-1 < 0 ? 'i' : 'u', signed char: 'i', short: 'i', int: 'i', \
           long: 'i', long long: 'i', _Bool: 'u', unsigned char: 'u', unsigned short: 'u', unsigned: 'u',    \
           unsigned long: 'u', unsigned long long: 'u', default: '?')
#define PITH_PART(first, bytes) {PITH_KIND(first), &first, sizeof first, bytes}
#define PITH_SEE(probe, ...) \
  { struct pith_part pith_parts[] = {__VA_ARGS__}; pith_see(probe, pith_parts, sizeof pith_parts / sizeof *pith_parts); }
/* The comma makes a plain value of a bit field. */
#define PITH_VALUE(probe, ...)                                     \
  ({ __auto_type pith_##probe = ((void)0, (__VA_ARGS__));          \
     PITH_SEE(probe, PITH_PART(pith_##probe, sizeof pith_##probe)) \
     pith_##probe; })
#endif
