#!/usr/bin/env python3
import argparse

import numpy as np
import taichi as ti

import physics
from physics import Rod, scalars

ti.init(arch=ti.cpu, default_fp=ti.f32, random_seed=7)

loss = scalars()
target = ti.Vector.field(3, ti.f32, shape=())


@ti.kernel
def tip_error(rod: ti.template()):
    miss = rod.x[rod.steps - 1, rod.nodes - 1] - target[None]
    loss[None] = physics.safe_length(miss)


class Momentum:
    def __init__(self, fields, rate, decay=0.9):
        self.fields = fields
        self.rate, self.decay = rate, decay
        self.history = [np.zeros(field.shape, np.float32) for field in fields]

    def step(self):
        for field, past in zip(self.fields, self.history):
            past *= self.decay
            past += field.grad.to_numpy()
            field.from_numpy(field.to_numpy() - self.rate * past)


def parse():
    parser = argparse.ArgumentParser(description="Fits a rod's stiffness to where its tip ends up.")
    parser.add_argument("--epochs", type=int, default=50)
    parser.add_argument("--rate", type=float, default=0.5)
    return parser.parse_args()


def main():
    options = parse()
    rod = Rod(nodes=10)
    rod.stiffness.fill(200.0)
    rod.bending[None] = 5.0
    target[None] = [0.98, -0.05, 0.0]
    optimizer = Momentum([rod.stiffness], rate=options.rate)
    for epoch in range(options.epochs):
        rod.clear()
        rod.straighten()
        try:
            with ti.ad.Tape(loss=loss):
                rod.simulate()
                tip_error(rod)
        except KeyboardInterrupt:
            break
        optimizer.step()
        print(f"epoch {epoch}: loss {loss[None]:.5f}")


if __name__ == "__main__":
    main()
