// Builds a scene from prefabs, and prints where each mesh ends up.
#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

struct Transform {
  std::array<float, 3> offset{};
  float scale = 1;

  Transform then(const Transform &inner) const {
    Transform both{offset, scale * inner.scale};
    for (int axis = 0; axis < 3; ++axis) both.offset[axis] += scale * inner.offset[axis];
    return both;
  }
};

struct Mesh {
  std::string name;
  std::vector<float> vertices;
};

class Assets {
 public:
  std::shared_ptr<Mesh> mesh(const std::string &name) {
    auto &slot = cache_[name];
    if (auto loaded = slot.lock()) return loaded;
    auto fresh = std::make_shared<Mesh>(Mesh{name, std::vector<float>(3 * name.size(), 0.5f)});
    slot = fresh;
    return fresh;
  }

 private:
  std::map<std::string, std::weak_ptr<Mesh>> cache_;
};

struct Part {
  std::string mesh;
  Transform local;
};

struct Node {
  int parent;
  int children = 0;
  Transform local;
  std::shared_ptr<Mesh> mesh;
};

class Scene {
 public:
  explicit Scene(Assets &assets) : assets_(assets) { add("root", -1, {}); }

  int add(const std::string &name, int parent, const Transform &local) {
    if (!by_name_.emplace(name, nodes_.size()).second) throw std::invalid_argument("twice: " + name);
    nodes_.push_back(Node{parent, 0, local, nullptr});
    return nodes_.size() - 1;
  }

  void instantiate(const std::string &name, const std::vector<Part> &prefab, const Transform &where) {
    const int top = add(name, find("root"), where);
    Node &group = nodes_[top];
    int count = 0;
    for (const Part &part : prefab) {
      const int child = add(name + "/" + std::to_string(count++), top, part.local);
      nodes_[child].mesh = assets_.mesh(part.mesh);
    }
    group.children = count;
  }

  int find(const std::string &name) const { return by_name_.at(name); }

  Transform world(int index) const {
    const Node &node = nodes_[index];
    return node.parent < 0 ? node.local : world(node.parent).then(node.local);
  }

  template <class Visit> void each_mesh(Visit visit) const {
    for (size_t i = 0; i < nodes_.size(); ++i)
      if (nodes_[i].mesh) visit(*nodes_[i].mesh, world(i));
  }

 private:
  Assets &assets_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, int> by_name_;
};

static std::vector<Part> table() {
  std::vector<Part> parts{{"top", {{0, 1, 0}, 2}}};
  for (float x : {-1.0f, 1.0f})
    for (float z : {-1.0f, 1.0f}) parts.push_back({"leg", {{x, 0, z}, 1}});
  return parts;
}

int main() {
  Assets assets;
  Scene scene(assets);
  scene.add("camera", scene.find("root"), {{0, 2, -8}, 1});
  for (int row = 0; row < 3; ++row)
    scene.instantiate("table" + std::to_string(row), table(), {{4.0f * row, 0, 0}, 0.5f});
  size_t vertices = 0;
  scene.each_mesh([&](const Mesh &mesh, const Transform &at) {
    vertices += mesh.vertices.size() / 3;
    std::printf("%-4s %5.1f %5.1f %5.1f\n", mesh.name.c_str(), at.offset[0], at.offset[1], at.offset[2]);
  });
  std::printf("%zu vertices\n", vertices);
}
