#ifndef PITH_PROBES
#define PITH_PROBES
/* Under a name of its own, so that it clashes with no declaration in the program. */
#ifdef __cplusplus
extern "C"
#endif
long pith_write(int, const void *, unsigned long) __asm__("write");

/* Prints each new value of a probe as "pith-seen PROBE KIND SIZE BYTES", at once, since the program may crash. */
static void pith_see(unsigned probe, char kind, const volatile void *value, unsigned size, unsigned long count) {
  static struct { unsigned count, hashes[PITH_MOST_VALUES]; } all[PITH_PROBE_COUNT];
  const volatile unsigned char *bytes = (const volatile unsigned char *)value;
  char line[32 + 2 * 8 * PITH_MOST_ELEMENTS] = "\npith-seen ", *end = line + 11;
  unsigned hash = 0, at;
  if (kind == '?' || count > PITH_MOST_ELEMENTS || all[probe].count >= PITH_MOST_VALUES) return;
  for (at = 0; at < size * count; at++) hash = (unsigned)(hash * 1000003ull + bytes[at]);
  for (at = 0; at < all[probe].count && at < PITH_MOST_VALUES; at++)
    if (all[probe].hashes[at] == hash) return;
  all[probe].hashes[all[probe].count++ % PITH_MOST_VALUES] = hash;
  for (at = 8; at--;) *end++ = "0123456789abcdef"[probe >> 4 * at & 15];
  *end++ = ' ', *end++ = kind, *end++ = ' ', *end++ = (char)('0' + size), *end++ = ' ';
  for (at = 0; at < size * count; at++) *end++ = "0123456789abcdef"[bytes[at] >> 4], *end++ = "0123456789abcdef"[bytes[at] & 15];
  *end++ = '\n';
  pith_write(2, line, (unsigned long)(end - line));
}

static int pith_truth(unsigned probe, unsigned char truth) {
  static unsigned char known[PITH_PROBE_COUNT];
  if (!(known[probe] >> truth & 1)) known[probe] |= 1 << truth, pith_see(probe, 'u', &truth, 1, 1);
  return truth;
}

#define PITH_KIND(x)                                                                                        \
  _Generic((x), float: 'f', double: 'f', char: (char)-1 < 0 ? 'i' : 'u', signed char: 'i', short: 'i', int: 'i', \
           long: 'i', long long: 'i', _Bool: 'u', unsigned char: 'u', unsigned short: 'u', unsigned: 'u',    \
           unsigned long: 'u', unsigned long long: 'u', default: '?')
/* The comma makes a plain value of a bit field. */
#define PITH_VALUE(probe, ...)                                                       \
  ({ __auto_type pith_##probe = ((void)0, (__VA_ARGS__));                            \
     pith_see(probe, PITH_KIND(pith_##probe), &pith_##probe, sizeof pith_##probe, 1); \
     pith_##probe; })
#define PITH_VARIABLE(probe, all, one) pith_see(probe, PITH_KIND(one), &all, sizeof one, sizeof all / sizeof one);
#endif
