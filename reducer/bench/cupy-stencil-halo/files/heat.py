"""Heat flow through a plate, with CuPy's raw kernels."""
from dataclasses import dataclass

import cupy as cp
import numpy as np

cp.cuda.set_allocator(None)

SOURCE = r"""
extern "C" __global__ void heat_source(float* plate, int width, int x0, int y0, float power) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float distance = (x - x0) * (x - x0) + (y - y0) * (y - y0);
  plate[y * width + x] += power * __expf(-distance / 18.f);
}

extern "C" __global__ void diffuse(const float* plate, float* next, int width, int height, float rate) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x == 0 || y == 0 || x >= width - 1 || y >= height) return;
  int at = y * width + x;
  float around = plate[at - 1] + plate[at + 1] + plate[at - width];
  around += plate[at + width];
  next[at] = plate[at] + rate * (around - 4.f * plate[at]);
}
"""
MODULE = cp.RawModule(code=SOURCE)


@dataclass
class Material:
    conductivity: float
    density: float
    capacity: float

    def rate(self, step, spacing):
        return min(0.25, self.conductivity / (self.density * self.capacity) * step / spacing ** 2)


class Plate:
    def __init__(self, width, height, material):
        self.width, self.height, self.material = width, height, material
        self.now = cp.zeros((height, width), cp.float32)
        self.next = cp.zeros_like(self.now)
        self.grid = (width // 8, height // 8)

    def heat(self, x, y, power):
        arguments = (self.now, np.int32(self.width), np.int32(x), np.int32(y), np.float32(power))
        MODULE.get_function("heat_source")(self.grid, (8, 8), arguments)

    def advance(self, step):
        rate = np.float32(self.material.rate(step, 0.01))
        kernel = MODULE.get_function("diffuse")
        kernel(self.grid, (8, 8), (self.now, self.next, np.int32(self.width), np.int32(self.height), rate))
        self.now, self.next = self.next, self.now


def main():
    plate = Plate(16, 24, Material(conductivity=237.0, density=2700.0, capacity=897.0))
    for turn in range(20):
        plate.heat(8, 4 + turn // 2, 3.0)
        plate.advance(0.1)
        if turn % 5 == 0:
            print(turn, float(cp.asnumpy(plate.now).max()))


if __name__ == "__main__":
    main()
