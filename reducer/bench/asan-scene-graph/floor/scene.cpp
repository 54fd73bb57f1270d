#include <vector>
struct Scene {
  std::vector<int> v{0};
  void add() { v.push_back(0); }
  void instantiate() { int &a = v[0]; add(); a = 0; }
};
int main() { Scene().instantiate(); }
