"""Prices a book of options on a binomial grid, and reports its exposure by desk."""
import argparse
import collections
import dataclasses
import math

import numpy as np
from numba import njit, prange


@dataclasses.dataclass
class Trade:
    desk: str
    strike: float
    years: float
    is_call: bool = True
    lots: int = 1


@njit
def payoff(spot, strike, is_call):
    return max(spot - strike, 0.0) if is_call else max(strike - spot, 0.0)


@njit(parallel=True)
def leaves(spot, strike, up, steps, is_call):
    values = np.zeros(int(steps) + 1)
    for node in prange(steps + 1):
        values[int(node)] = payoff(spot * up ** (2 * node - steps), strike, is_call)
    return values


@njit
def roll_back(values, chance, discount):
    for width in range(len(values) - 1, 0, -1):
        for node in range(width):
            values[node] = discount * (chance * values[node + 1] + (1 - chance) * values[node])
    return values[0]


class Market:
    def __init__(self, spot, rate, volatility, steps_per_year):
        self.spot, self.rate, self.volatility = spot, rate, volatility
        self.steps_per_year = steps_per_year

    def price(self, trade):
        steps = trade.years * self.steps_per_year
        dt = 1 / self.steps_per_year
        up = math.exp(self.volatility * math.sqrt(dt))
        growth = math.exp(self.rate * dt)
        chance = (growth - 1 / up) / (up - 1 / up)
        return roll_back(leaves(self.spot, trade.strike, up, steps, trade.is_call), chance, 1 / growth)

    def bumped(self, share):
        return Market(self.spot * (1 + share), self.rate, self.volatility, self.steps_per_year)


def book():
    for desk, strikes in {"flow": (95, 100, 105), "exotics": (80, 120)}.items():
        for number, strike in enumerate(strikes):
            yield Trade(desk, float(strike), 0.5 + 0.25 * number, is_call=strike >= 100, lots=10 - number)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spot", type=float, default=101.5)
    parser.add_argument("--steps", type=int, default=64)
    options = parser.parse_args()
    market = Market(options.spot, 0.03, 0.22, options.steps)
    worth, delta = collections.Counter(), collections.Counter()
    for trade in book():
        price = market.price(trade)
        worth[trade.desk] += trade.lots * price
        delta[trade.desk] += trade.lots * (market.bumped(0.01).price(trade) - price)
    for desk, value in worth.most_common():
        print(f"{desk:8} {value:10.2f} {delta[desk]:8.2f}")


if __name__ == "__main__":
    main()
