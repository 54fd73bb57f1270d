#include <list>
struct Router {
  std::list<int> l{0};
  void evict() { l.pop_back(); }
  int distance() { int &a = l.back(); evict(); return a; }
};
int main() { Router().distance(); }
