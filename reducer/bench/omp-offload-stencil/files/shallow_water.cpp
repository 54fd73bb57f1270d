// Finite-volume shallow-water solver for flood maps. The state stays on the device between steps.

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define DEVICE_LOOP(...) PRAGMA(omp target teams distribute parallel for __VA_ARGS__)
#define DEVICE_GRID(...) DEVICE_LOOP(collapse(2) __VA_ARGS__)

namespace flood {

using real = double;
constexpr real kGravity = 9.80665;
constexpr real kDry = 1e-6;

#pragma omp declare target
template <class T> constexpr T larger(T a, T b) { return a < b ? b : a; }
constexpr real magnitude(real x) { return x < 0 ? -x : x; }

struct Cell {
  real depth, east, north;

  constexpr Cell operator+(Cell o) const { return {depth + o.depth, east + o.east, north + o.north}; }
  constexpr Cell operator*(real s) const { return {depth * s, east * s, north * s}; }
  constexpr Cell operator-(Cell o) const { return *this + o * -1; }
  constexpr bool wet() const { return depth > kDry; }
};

enum class Axis { X, Y };

template <Axis A> constexpr real velocity(Cell c) {
  if (!c.wet()) return 0;
  return (A == Axis::X ? c.east : c.north) / c.depth;
}

template <Axis A> inline real wave_speed(Cell c) {
  return magnitude(velocity<A>(c)) + __builtin_sqrt(kGravity * c.depth);
}

template <Axis A> constexpr Cell physical_flux(Cell c) {
  Cell flux = c * velocity<A>(c);
  (A == Axis::X ? flux.east : flux.north) += kGravity * c.depth * c.depth / 2;
  return flux;
}

template <Axis A> inline Cell face_flux(Cell left, Cell right) {
  const real speed = larger(wave_speed<A>(left), wave_speed<A>(right));
  return (physical_flux<A>(left) + physical_flux<A>(right) - (right - left) * speed) * 0.5;
}
#pragma omp end declare target

struct Extent {
  int columns, rows;
  constexpr int cells() const { return columns * rows; }
};

struct Storm {
  real rain_rate, soak_rate;
};

class Basin {
 public:
  Basin(Extent extent, real spacing)
      : extent_(extent), spacing_(spacing), now_(new Cell[extent.cells()]()), next_(new Cell[extent.cells()]()) {
    Cell *a = now_, *b = next_;
    const int n = extent.cells();
#pragma omp target enter data map(to : a[0:n], b[0:n])
  }
  Basin(const Basin &) = delete;
  ~Basin() {
    Cell *a = now_, *b = next_;
    const int n = extent_.cells();
#pragma omp target exit data map(delete : a[0:n], b[0:n])
    delete[] a;
    delete[] b;
  }

  real stable_step(real courant) const {
    const Cell *state = now_;
    const int n = extent_.cells();
    real fastest = kDry;
    DEVICE_LOOP(reduction(max : fastest))
    for (int i = 0; i < n; ++i)
      fastest = larger(fastest, larger(wave_speed<Axis::X>(state[i]), wave_speed<Axis::Y>(state[i])));
    return courant * spacing_ / fastest;
  }

  void transport(real dt) {
    Cell *from = now_, *to = next_;
    const int nx = extent_.columns, ny = extent_.rows;
    const real ratio = dt / spacing_;
    DEVICE_GRID()
    for (int y = 1; y < ny - 1; ++y)
      for (int x = 1; x < nx - 1; ++x) {
        const Cell *c = from + y * nx + x;
        const Cell across = face_flux<Axis::X>(c[0], c[1]) - face_flux<Axis::X>(c[-1], c[0]);
        const Cell along = face_flux<Axis::Y>(c[0], c[nx]) - face_flux<Axis::Y>(c[-nx], c[0]);
        to[y * nx + x] = *c - (across + along) * ratio;
      }
    now_ = to;
    next_ = from;
  }

  void precipitate(const Storm &storm, real dt) {
    Cell *state = now_;
    const int n = extent_.cells();
    const auto [rain, soak] = storm;
    DEVICE_LOOP()
    for (int i = 0; i < n; ++i) {
      Cell &cell = state[i];
      cell.depth = larger<real>(0, cell.depth + (rain - soak) * dt);
      if (!cell.wet()) cell.east = cell.north = 0;
    }
  }

  real volume() const {
    const Cell *state = now_;
    const int n = extent_.cells();
    real sum = 0;
    DEVICE_LOOP(reduction(+ : sum))
    for (int i = 0; i < n; ++i) sum += state[i].depth;
    return sum * spacing_ * spacing_;
  }

 private:
  Extent extent_;
  real spacing_;
  Cell *now_, *next_;
};

real simulate(Extent extent, const Storm *hourly, int hours) {
  Basin basin(extent, 5.0);
  for (real time = 0; time < hours * 3600.0;) {
    const real limit = basin.stable_step(0.45), dt = limit < 10 ? limit : 10;
    basin.transport(dt);
    basin.precipitate(hourly[int(time / 3600)], dt);
    time += dt;
  }
  return basin.volume();
}

}  // namespace flood
