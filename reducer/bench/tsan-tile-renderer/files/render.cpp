// Renders a Julia set in tiles on a few threads, and shows how far it has come.
#include <algorithm>
#include <chrono>
#include <complex>
#include <cstdio>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace render {

struct Tile {
  int left, top, width, height;
  int pixels() const { return width * height; }
};

class Image {
public:
  Image(int width, int height) : width_(width), height_(height), shades_(width * height) {}
  int width() const { return width_; }
  int height() const { return height_; }
  unsigned char &at(int x, int y) { return shades_[y * width_ + x]; }
  unsigned checksum() const {
    unsigned sum = 0;
    for (unsigned char shade : shades_) sum = sum * 31 + shade;
    return sum;
  }

private:
  int width_, height_;
  std::vector<unsigned char> shades_;
};

class TileQueue {
public:
  TileQueue(const Image &image, int side) {
    for (int top = 0; top < image.height(); top += side)
      for (int left = 0; left < image.width(); left += side)
        tiles_.push_back({left, top, std::min(side, image.width() - left), std::min(side, image.height() - top)});
  }
  std::optional<Tile> take() {
    std::lock_guard<std::mutex> lock(mutex_);
    if (tiles_.empty()) return std::nullopt;
    Tile tile = tiles_.front();
    tiles_.pop_front();
    return tile;
  }

private:
  std::mutex mutex_;
  std::deque<Tile> tiles_;
};

class Progress {
public:
  explicit Progress(int total) : total_(total) {}
  void finish(const Tile &tile) {
    std::lock_guard<std::mutex> lock(mutex_);
    done_ += tile.pixels();
  }
  int percent() const { return 100 * done_ / total_; }

private:
  std::mutex mutex_;
  int total_, done_ = 0;
};

struct Julia {
  std::complex<float> seed;
  int depth;
  unsigned char operator()(float x, float y) const {
    std::complex<float> z(x, y);
    int step = 0;
    for (; step < depth && std::norm(z) < 4; ++step) z = z * z + seed;
    return static_cast<unsigned char>(255 * step / depth);
  }
};

template <class Shader> void paint(Image &image, const Tile &tile, const Shader &shader) {
  for (int y = tile.top; y < tile.top + tile.height; ++y)
    for (int x = tile.left; x < tile.left + tile.width; ++x)
      image.at(x, y) = shader(3.f * x / image.width() - 1.5f, 2.f * y / image.height() - 1.f);
}

template <class Shader> void run(Image &image, const Shader &shader, int threads) {
  TileQueue queue(image, 16);
  Progress progress(image.width() * image.height());
  std::vector<std::thread> workers;
  for (int i = 0; i < threads; ++i)
    workers.emplace_back([&] {
      while (auto tile = queue.take()) {
        paint(image, *tile, shader);
        progress.finish(*tile);
      }
    });
  for (int shown = 0; shown < 3; ++shown) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    std::printf("%d%%\n", progress.percent());
  }
  for (auto &worker : workers) worker.join();
}

} // namespace render

int main() {
  render::Image image(64, 48);
  render::run(image, render::Julia{{-0.8f, 0.156f}, 24}, 2);
  std::printf("checksum %08x\n", image.checksum());
}
