// Breadth-first search over a compressed sparse graph. Each level schedules the next from the device.

#define UNSEEN (-1)
#define GROUP 64
#define HUB_DEGREE 1024
#define ROUND_UP(n, step) (((n) + (step) - 1) / (step) * (step))
#define GRID(n) ndrange_1D(ROUND_UP((size_t)(n), GROUP), GROUP)
#define RELAXED memory_order_relaxed, memory_scope_device

#define LAUNCH(when, count, work) enqueue_kernel(get_default_queue(), (when), GRID(count), (work))
#define CHECKED(search, call)                                             \
  do {                                                                    \
    int status = (call);                                                  \
    if (status != CLK_SUCCESS)                                            \
      atomic_store_explicit(&(search).counters->failure, status, RELAXED); \
  } while (0)

typedef struct {
  global const uint *row_start;
  global const uint *neighbour;
  uint vertices;
} Graph;

typedef struct {
  atomic_uint queued[2];
  atomic_uint edges_seen;
  atomic_int failure;
} Counters;

typedef struct {
  Graph graph;
  global atomic_int *depth;
  global uint *parent;
  global uint *queues;
  global Counters *counters;
} Search;

static inline uint degree(Graph g, uint v) { return g.row_start[v + 1] - g.row_start[v]; }

static inline global uint *frontier(Search s, int level) { return s.queues + (level & 1) * s.graph.vertices; }

static inline uint frontier_size(Search s, int level) {
  return atomic_load_explicit(&s.counters->queued[level & 1], RELAXED);
}

static bool claim(Search s, uint vertex, int level) {
  int expected = UNSEEN;
  return atomic_compare_exchange_strong_explicit(&s.depth[vertex], &expected, level, memory_order_relaxed, RELAXED);
}

static void follow_edge(Search s, uint from, uint edge, int level) {
  const uint to = s.graph.neighbour[s.graph.row_start[from] + edge];
  if (!claim(s, to, level + 1)) return;
  s.parent[to] = from;
  const uint slot = atomic_fetch_add_explicit(&s.counters->queued[(level + 1) & 1], 1u, RELAXED);
  frontier(s, level + 1)[slot] = to;
}

// A hub gets a grid of its own, so that one work-item does not hold up its group.
static void expand_hub(Search s, uint vertex, int level) {
  const uint edges = degree(s.graph, vertex);
  void (^one_edge)(void) = ^{
    const uint edge = get_global_id(0);
    if (edge < edges) follow_edge(s, vertex, edge, level);
  };
  CHECKED(s, LAUNCH(CLK_ENQUEUE_FLAGS_NO_WAIT, edges, one_edge));
}

static void expand(Search s, int level) {
  const uint i = get_global_id(0);
  uint edges = 0;
  if (i < frontier_size(s, level)) {
    const uint vertex = frontier(s, level)[i];
    edges = degree(s.graph, vertex);
    if (edges >= HUB_DEGREE)
      expand_hub(s, vertex, level);
    else
      for (uint edge = 0; edge < edges; ++edge) follow_edge(s, vertex, edge, level);
  }
  edges = work_group_reduce_add(edges);
  if (get_local_id(0) == 0) atomic_fetch_add_explicit(&s.counters->edges_seen, edges, RELAXED);
}

static void schedule(Search s, int level) {
  const uint size = frontier_size(s, level);
  if (size == 0) return;
  atomic_store_explicit(&s.counters->queued[(level + 1) & 1], 0u, RELAXED);
  const queue_t queue = get_default_queue();
  clk_event_t done;
  CHECKED(s, enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, GRID(size), 0, NULL, &done, ^{
            expand(s, level);
          }));
  CHECKED(s, enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 1, &done, NULL, ^{
            schedule(s, level + 1);
          }));
  release_event(done);
}

kernel void reset(global int *depth, global uint *parent, uint vertices) {
  const uint v = get_global_id(0);
  if (v >= vertices) return;
  depth[v] = UNSEEN;
  parent[v] = v;
}

kernel void search_from(uint source, global const uint *row_start, global const uint *neighbour, uint vertices,
                        global atomic_int *depth, global uint *parent, global uint *queues,
                        global Counters *counters) {
  const Search s = {{row_start, neighbour, vertices}, depth, parent, queues, counters};
  if (get_global_id(0) != 0 || !claim(s, source, 0)) return;
  frontier(s, 0)[0] = source;
  atomic_store_explicit(&counters->queued[0], 1u, RELAXED);
  schedule(s, 0);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
depth_histogram(global const int *depth, uint vertices, global uint *bins) {
  local uint partial[GROUP];
  const uint lane = get_local_id(0);
  partial[lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint v = get_global_id(0); v < vertices; v += get_global_size(0))
    if (depth[v] != UNSEEN) atomic_inc(&partial[min(depth[v], GROUP - 1)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[lane], partial[lane]);
}
