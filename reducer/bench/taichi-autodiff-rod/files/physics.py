"""A discrete elastic rod, written so that Taichi can differentiate it."""
import taichi as ti

GRAVITY = -9.81
EPSILON = 1e-6


def scalars(shape=()):
    return ti.field(ti.f32, shape=shape, needs_grad=True)


def vectors(*shape):
    return ti.Vector.field(3, ti.f32, shape=shape, needs_grad=True)


@ti.func
def safe_length(v):
    return ti.sqrt(v.dot(v) + EPSILON)


@ti.func
def soften(force, limit):
    """Saturates each component, and lets its neighbour take some of the excess."""
    result = force / limit
    for axis in range(3):
        result[axis] = ti.tanh(result[axis] + 0.1 * result[(axis + 1) % 3])
    return result * limit


@ti.data_oriented
class Body:
    def __init__(self, nodes, steps, dt):
        self.nodes, self.steps, self.dt = nodes, steps, dt
        self.x = vectors(steps, nodes)
        self.v = vectors(steps, nodes)
        self.f = vectors(steps, nodes)

    @ti.kernel
    def clear(self):
        for t, i in self.f:
            self.f[t, i] = ti.Vector([0.0, GRAVITY, 0.0])

    @ti.kernel
    def advance(self, t: ti.i32):
        for i in range(1, self.nodes):
            velocity = 0.99 * self.v[t - 1, i] + self.dt * self.f[t, i]
            self.v[t, i] = velocity
            self.x[t, i] = self.x[t - 1, i] + self.dt * velocity

    def apply_forces(self, t):
        raise NotImplementedError

    def simulate(self):
        for t in range(1, self.steps):
            self.apply_forces(t)
            self.advance(t)


@ti.data_oriented
class Rod(Body):
    def __init__(self, nodes=12, steps=8, length=1.0, limit=40.0):
        super().__init__(nodes, steps, dt=2e-3)
        self.rest = length / (nodes - 1)
        self.limit = limit
        self.stiffness = scalars(nodes - 1)
        self.bending = scalars()

    @ti.kernel
    def straighten(self):
        for i in range(self.nodes):
            self.x[0, i] = [i * self.rest, 0.0, 0.0]

    @ti.kernel
    def stretch(self, t: ti.i32):
        for e in range(self.nodes - 1):
            edge = self.x[t - 1, e + 1] - self.x[t - 1, e]
            length = safe_length(edge)
            pull = soften(self.stiffness[e] * (length - self.rest) * edge / length, self.limit)
            self.f[t, e] += pull
            self.f[t, e + 1] -= pull

    @ti.kernel
    def bend(self, t: ti.i32):
        for i in range(1, self.nodes - 1):
            curvature = self.x[t - 1, i - 1] - 2 * self.x[t - 1, i] + self.x[t - 1, i + 1]
            self.f[t, i] += self.bending[None] * curvature

    def apply_forces(self, t):
        self.stretch(t)
        self.bend(t)
