/* Refines a triangle mesh where a height field bends most. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUCKETS 64

typedef struct { float x, y, z; int level; } Vertex;
typedef struct { int corner[3]; } Triangle;

typedef struct Edge {
  int low, high, middle;
  struct Edge *next;
} Edge;

typedef struct {
  Vertex *vertices;
  size_t vertex_count, vertex_room;
  Triangle *triangles;
  size_t triangle_count, triangle_room;
  Edge *edges[BUCKETS];
} Mesh;

static float height(float x, float y) { return expf(-4 * (x * x + y * y)) * cosf(6 * x); }

static int add_vertex(Mesh *mesh, float x, float y) {
  if (mesh->vertex_count == mesh->vertex_room) {
    mesh->vertex_room = mesh->vertex_room ? 2 * mesh->vertex_room : 8;
    mesh->vertices = realloc(mesh->vertices, mesh->vertex_room * sizeof(Vertex));
  }
  mesh->vertices[mesh->vertex_count] = (Vertex){x, y, height(x, y), 0};
  return (int)mesh->vertex_count++;
}

static void add_triangle(Mesh *mesh, int a, int b, int c) {
  if (mesh->triangle_count == mesh->triangle_room) {
    mesh->triangle_room = mesh->triangle_room ? 2 * mesh->triangle_room : 8;
    mesh->triangles = realloc(mesh->triangles, mesh->triangle_room * sizeof(Triangle));
  }
  mesh->triangles[mesh->triangle_count++] = (Triangle){{a, b, c}};
}

static Edge **bucket_of(Mesh *mesh, int low, int high) {
  return &mesh->edges[((unsigned)low * 31u + (unsigned)high) % BUCKETS];
}

static int split_edge(Mesh *mesh, int a, int b) {
  int low = a < b ? a : b, high = a < b ? b : a;
  Edge **bucket = bucket_of(mesh, low, high);
  for (Edge *edge = *bucket; edge; edge = edge->next)
    if (edge->low == low && edge->high == high) return edge->middle;
  const Vertex *from = &mesh->vertices[low], *to = &mesh->vertices[high];
  int middle = add_vertex(mesh, (from->x + to->x) / 2, (from->y + to->y) / 2);
  mesh->vertices[middle].level = to->level + 1;
  Edge *edge = malloc(sizeof *edge);
  *edge = (Edge){low, high, middle, *bucket};
  *bucket = edge;
  return middle;
}

static float error_of(const Mesh *mesh, Triangle triangle) {
  float x = 0, y = 0, z = 0;
  for (int i = 0; i < 3; i++) {
    const Vertex *corner = &mesh->vertices[triangle.corner[i]];
    x += corner->x / 3;
    y += corner->y / 3;
    z += corner->z / 3;
  }
  return fabsf(z - height(x, y));
}

static size_t refine(Mesh *mesh, float tolerance) {
  size_t count = mesh->triangle_count, split = 0;
  for (size_t t = 0; t < count; t++) {
    Triangle old = mesh->triangles[t];
    if (error_of(mesh, old) < tolerance) continue;
    int middle[3];
    for (int i = 0; i < 3; i++) middle[i] = split_edge(mesh, old.corner[i], old.corner[(i + 1) % 3]);
    memcpy(mesh->triangles[t].corner, middle, sizeof middle);
    for (int i = 0; i < 3; i++) add_triangle(mesh, old.corner[i], middle[i], middle[(i + 2) % 3]);
    split++;
  }
  return split;
}

static double area(const Mesh *mesh) {
  double sum = 0;
  for (size_t t = 0; t < mesh->triangle_count; t++) {
    const int *corner = mesh->triangles[t].corner;
    Vertex a = mesh->vertices[corner[0]], b = mesh->vertices[corner[1]], c = mesh->vertices[corner[2]];
    sum += fabs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
  }
  return sum;
}

static void destroy(Mesh *mesh) {
  for (int i = 0; i < BUCKETS; i++)
    while (mesh->edges[i]) {
      Edge *next = mesh->edges[i]->next;
      free(mesh->edges[i]);
      mesh->edges[i] = next;
    }
  free(mesh->vertices);
  free(mesh->triangles);
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  Mesh mesh = {0};
  for (int i = 0; i < 4; i++) add_vertex(&mesh, i % 2 ? 1.f : -1.f, i / 2 ? 1.f : -1.f);
  add_triangle(&mesh, 0, 1, 2);
  add_triangle(&mesh, 1, 3, 2);
  for (int round = 0; round < rounds; round++)
    printf("round %d: split %zu triangles\n", round, refine(&mesh, 0.01f));
  printf("%zu vertices, area %.3f\n", mesh.vertex_count, area(&mesh));
  destroy(&mesh);
  return 0;
}
