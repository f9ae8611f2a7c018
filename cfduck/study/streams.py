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
    # Each step is the one before it times the multiplier, so one array serves, however many the draws.
    start = seeded(np.array([seed]))
    states = np.full(draws, MULTIPLIER)
    states[:1] = advanced(start) - start
    np.cumprod(states, out=states)
    np.cumsum(states, out=states)
    states += start
    return states
