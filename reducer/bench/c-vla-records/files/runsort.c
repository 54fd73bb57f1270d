/* Sorts and merges fixed-width records whose width is known only from the volume label. */

typedef unsigned long size_t;
extern void *memcpy(void *, const void *, size_t);
extern int memcmp(const void *, const void *, size_t);
extern void complain(const char *, ...);

#define MAX_KEYS 4
#define SMALL_RUN 12
#define PICK(cond, a, b) ((cond) ? (a) : (b))
#define FIELD(rec, k) ((rec).byte + (k)->offset)
#define TAG(rec) ((rec).byte[0])
#define DELETED 0xe5

enum collation { BYTES, FOLDED, PACKED };

struct key {
  unsigned offset : 12;
  unsigned length : 8;
  unsigned collation : 2;
  unsigned descending : 1;
};

struct label {
  char name[6];
  unsigned width : 12;
  unsigned nkeys : 3;
  unsigned unique : 1;
  struct key keys[MAX_KEYS];
};

static struct { long compares, moves, dropped; } tally;

static int fold(c) int c;
{
  return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

static long unpack(p, n) register const unsigned char *p; register int n;
{
  long value = 0;
  for (; n > 1; n--, p++)
    value = value * 100 + (*p >> 4) * 10 + (*p & 15);
  value = value * 10 + (*p >> 4);
  return (*p & 15) == 13 ? -value : value;
}

static int collate(k, a, b) const struct key *k; const unsigned char *a, *b;
{
  int i, d = 0;
  switch (k->collation) {
  case FOLDED:
    for (i = 0; i < k->length && !d; i++)
      d = fold(a[i]) - fold(b[i]);
    break;
  case PACKED: {
    long x = unpack(a, k->length), y = unpack(b, k->length);
    d = (x > y) - (x < y);
    break;
  }
  default:
    d = memcmp(a, b, k->length);
  }
  return k->descending ? -d : d;
}

int check_label(lab) const struct label *lab;
{
  int i;
  if (lab->width == 0 || lab->nkeys > MAX_KEYS)
    goto bad;
  for (i = 0; i < lab->nkeys; i++)
    if (lab->keys[i].offset + lab->keys[i].length > lab->width)
      goto bad;
  return 1;
bad:
  complain("%.6s: bad volume label", lab->name);
  return 0;
}

long sort_volume(lab, data, spare, count) const struct label *lab; void *data, *spare; long count;
{
  const int width = lab->width;
  typedef struct { unsigned char byte[width]; } record;
  record *const base = data, *const scratch = spare;

  int order(const record *a, const record *b) {
    const struct key *k;
    int d = 0;
    tally.compares++;
    for (k = lab->keys; !d && k < lab->keys + lab->nkeys; k++)
      d = collate(k, FIELD(*a, k), FIELD(*b, k));
    return d;
  }

  void insertion(record *run, long n) {
    long i, j;
    for (i = 1; i < n; i++) {
      record held;
      held = run[i];
      for (j = i; j > 0 && order(&held, &run[j - 1]) < 0; j--, tally.moves++)
        run[j] = run[j - 1];
      run[j] = held;
    }
  }

  long merge(record *left, long nleft, record *right, long nright) {
    long i = 0, j = 0, out = 0;
    record next_left(void) { return scratch[out] = left[i++]; }
    record next_right(void) { return scratch[out] = right[j++]; }
#define LEFT_FIRST (j == nright || (i < nleft && order(&left[i], &right[j]) <= 0))
#define NEXT() PICK(LEFT_FIRST, next_left(), next_right())
    while (i < nleft || j < nright) {
      if (TAG(NEXT()) == DELETED || (lab->unique && out && !order(&scratch[out - 1], &scratch[out])))
        tally.dropped++;
      else
        out++;
    }
    memcpy(left, scratch, out * sizeof(record));
    tally.moves += 2 * out;
    return out;
  }

  long sort(record *run, long n) {
    long half = n / 2;
    if (n <= SMALL_RUN) {
      insertion(run, n);
      return merge(run, n, run, 0);
    }
    return merge(run, sort(run, half), run + half, sort(run + half, n - half));
  }

  return check_label(lab) ? sort(base, count) : -1;
}

void report()
{
  complain("%ld compares, %ld moves, %ld dropped", tally.compares, tally.moves, tally.dropped);
}
