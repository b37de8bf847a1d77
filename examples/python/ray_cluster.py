"""Spreads seeded episodes over Ray, and checks the results against those of one process."""

import argparse
import hashlib
import sys
from collections import Counter

import numpy as np
from local_ray import start_ray
from policy import policy
from wishbone_gym import WishboneVectorEnv

CARS = 10


def run_episodes(seeds: list[int], seconds: float) -> list[tuple[str, str]]:
    """For each seed, how its episode ended and a hash of all its observations and rewards."""
    envs = WishboneVectorEnv(CARS, seconds=seconds)
    results = []
    for first in range(0, len(seeds), CARS):
        batch = seeds[first : first + CARS]
        observations, _ = envs.reset(seed=batch + [0] * (CARS - len(batch)))
        hashes = [hashlib.sha256() for _ in batch]
        outcomes = ["running"] * len(batch)
        while "running" in outcomes:
            # Rounded, since NumPy's arctangent may differ in its last bit between machines.
            actions = np.round(policy(observations.astype(float), envs.channels), 3)
            observations, rewards, _, _, info = envs.step(actions)
            for car, outcome in enumerate(outcomes):
                if outcome == "running":
                    hashes[car].update(observations[car].tobytes() + rewards[car].tobytes())
                    outcomes[car] = info["outcome"][car]
        results += zip(outcomes, (each.hexdigest() for each in hashes))
    envs.close()
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="a cluster to join (default: a Ray on this machine)")
    parser.add_argument("--tasks", type=int, default=2, help="the parts to split the work into")
    parser.add_argument("--episodes", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=20, help="the longest episode")
    options = parser.parse_args()

    seeds, tasks = list(range(options.episodes)), options.tasks
    with start_ray(options.address) as ray:
        remote = ray.remote(run_episodes)
        parts = ray.get([remote.remote(seeds[i::tasks], options.seconds) for i in range(tasks)])
    spread = [parts[seed % tasks][seed // tasks] for seed in seeds]

    same = spread == run_episodes(seeds, options.seconds)
    outcomes = Counter(outcome for outcome, _ in spread)
    print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()))
    print(f"{len(seeds)} episodes in {tasks} tasks {'equal' if same else 'DIFFER from'} one process")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
