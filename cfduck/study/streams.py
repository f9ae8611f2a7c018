"""The reference study's random numbers: a 32-bit linear congruential generator, many streams at a time."""

import numpy as np
from numpy.typing import NDArray

States = NDArray[np.uint32]

MULTIPLIER = np.uint32(1664525)
INCREMENT = np.uint32(1013904223)
MODULUS = 2**32


def seeded(seeds: NDArray[np.int64]) -> States:
    states = (seeds % MODULUS).astype(np.uint32)
    states = (states ^ (states >> 16)) * np.uint32(2246822507)
    states = (states ^ (states >> 13)) * np.uint32(3266489909)
    return (states ^ (states >> 16)).astype(np.uint32)


def advanced(states: States) -> States:
    return (states * MULTIPLIER + INCREMENT).astype(np.uint32, copy=False)


def walk(seed: int, draws: int) -> States:
    """The states after each of one stream's first `draws` draws."""
    # After n draws the state is a^n * start + c * (1 + a + ... + a^(n-1)).
    powers = np.cumprod(np.full(draws, MULTIPLIER), dtype=np.uint32)
    series = np.cumsum(powers, dtype=np.uint32) - powers + np.uint32(1)
    return (powers * seeded(np.array([seed])) + INCREMENT * series).astype(np.uint32, copy=False)
