// Answers distance queries on a grid of streets, and remembers the latest answers.
#include <cstdio>
#include <functional>
#include <limits>
#include <list>
#include <map>
#include <queue>
#include <utility>
#include <vector>

struct Street {
  int to;
  int length;
};
using City = std::vector<std::vector<Street>>;

static City grid(int width, int height) {
  City city(width * height);
  auto join = [&](int a, int b) {
    const int length = 1 + (a * 7 + b * 3) % 5;
    city[a].push_back({b, length});
    city[b].push_back({a, length});
  };
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      if (x + 1 < width) join(y * width + x, y * width + x + 1);
      if (y + 1 < height) join(y * width + x, (y + 1) * width + x);
    }
  return city;
}

static int search(const City &city, int from, int to) {
  using Reached = std::pair<int, int>;
  std::vector<int> best(city.size(), std::numeric_limits<int>::max());
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  frontier.push({best[from] = 0, from});
  while (!frontier.empty()) {
    const auto [so_far, corner] = frontier.top();
    frontier.pop();
    if (corner == to) return so_far;
    for (const Street &street : city[corner])
      if (so_far + street.length < best[street.to]) frontier.push({best[street.to] = so_far + street.length, street.to});
  }
  return -1;
}

class Router {
 public:
  Router(City city, size_t capacity) : city_(std::move(city)), capacity_(capacity) {}

  int distance(int from, int to) {
    const Key key = std::minmax(from, to);
    const auto known = index_.find(key);
    if (known != index_.end()) {
      ++hits;
      return known->second->length;
    }
    if (recent_.size() == capacity_) evict();
    recent_.push_front({{from, to}, search(city_, from, to)});
    index_[key] = recent_.begin();
    return recent_.front().length;
  }

  int hits = 0;

 private:
  using Key = std::pair<int, int>;
  struct Entry {
    Key key;
    int length;
  };

  void evict() {
    index_.erase(recent_.back().key);
    recent_.pop_back();
  }

  City city_;
  size_t capacity_;
  std::list<Entry> recent_;
  std::map<Key, std::list<Entry>::iterator> index_;
};

int main() {
  Router router(grid(6, 5), 4);
  const std::vector<int> tour{0, 14, 29, 8, 3, 21, 17, 8, 29, 0};
  long total = 0;
  for (size_t leg = 1; leg < tour.size(); ++leg) total += router.distance(tour[leg - 1], tour[leg]);
  std::printf("%ld blocks, %d from the cache\n", total, router.hits);
}
