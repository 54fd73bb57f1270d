//! The best-known names of the standard headers that are not called after what they declare.

#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("algorithm", "sort stable_sort find find_if min max minmax min_element max_element clamp fill copy transform \
        count count_if remove remove_if unique reverse rotate lower_bound upper_bound any_of all_of none_of for_each"),
    ("assert", "assert"),
    ("errno", "errno"),
    ("exception", "exception terminate"),
    ("functional", "function bind hash less greater plus ref invoke"),
    ("iomanip", "setw setprecision setfill"),
    ("iostream", "cout cerr cin endl ostream"),
    ("limits", "numeric_limits INT_MAX INT_MIN UINT_MAX LONG_MAX CHAR_BIT"),
    ("math", "sqrt sqrtf exp expf log logf pow powf sin cos tanh fabs fabsf floor ceil round isnan INFINITY M_PI"),
    ("memory", "unique_ptr shared_ptr weak_ptr make_unique make_shared allocator"),
    ("numeric", "accumulate iota inner_product partial_sum reduce gcd"),
    ("random", "mt19937 mt19937_64 minstd_rand random_device normal_distribution uniform_int_distribution"),
    ("sstream", "stringstream ostringstream istringstream"),
    ("stddef", "size_t ptrdiff_t byte NULL offsetof"),
    ("stdexcept", "runtime_error logic_error invalid_argument out_of_range"),
    ("stdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t"),
    ("stdio", "printf fprintf snprintf sprintf puts putchar FILE fopen fflush stderr stdout"),
    ("stdlib", "malloc calloc realloc free exit abort atoi strtol getenv qsort rand abs"),
    ("string", "string to_string memcpy memset memmove memcmp strlen strcmp strcpy strncpy"),
    ("utility", "pair make_pair move forward swap exchange declval index_sequence"),
];

/// Those that are.
const SELF_NAMED: &str = "any array atomic bitset chrono complex condition_variable deque future list map mutex \
    optional queue set span stack string_view thread tuple unordered_map unordered_set variant vector";

/// What a program would name if it used the header with this `stem`. `None` for one of another library.
pub fn names_of(stem: &str) -> Option<impl Iterator<Item = &str>> {
    // C++ has each of C's headers with a `c` before its name.
    let listed = NAMES.iter().find(|(header, _)| [Some(stem), stem.strip_prefix('c')].contains(&Some(header)));
    let own = SELF_NAMED.split(' ').any(|header| header == stem).then_some(stem);
    Some(listed.map(|(_, names)| *names).or(own)?.split(' '))
}
