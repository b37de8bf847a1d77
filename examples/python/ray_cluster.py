"""Spreads seeded episodes and a sweep over Ray, and checks them against one process."""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from local_ray import start_ray
from policy import policy
from wishbone_gym import WishboneVectorEnv, find_command

CARS = 10
STUDY = Path(__file__).with_name("grid.json")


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


def run_shard(study: Path, part: int, parts: int) -> list[dict]:
    """The cases of one shard of a sweep, counted from 0."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--shard", f"{part + 1}/{parts}", "--jobs", "1", "--out", folder, "--json"]
        sweep = subprocess.run([*find_command(), "sweep", study, *options], capture_output=True)
    # A shard whose cases all failed still lists them, with their causes.
    if not sweep.stdout:
        raise RuntimeError(sweep.stderr.decode())
    return json.loads(sweep.stdout)["cases"]


def interleave(parts: list[list]) -> list:
    """Undoes dealing items out in turn."""
    return [parts[i % len(parts)][i // len(parts)] for i in range(sum(map(len, parts)))]


def compare(name: str, spread: list, alone: list) -> bool:
    same = spread == alone
    print(f"{len(spread)} {name} on Ray {'equal' if same else 'DIFFER from'} those of one process")
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="a cluster to join (default: a Ray on this machine)")
    parser.add_argument("--tasks", type=int, default=2, help="the parts to split each job into")
    parser.add_argument("--episodes", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=20, help="the longest episode")
    parser.add_argument("--study", type=Path, default=STUDY, help="a grid for `wishbone sweep`")
    options = parser.parse_args()
    seeds, tasks, study = list(range(options.episodes)), options.tasks, options.study.resolve()

    with start_ray(options.address) as ray:
        drive, sweep = ray.remote(run_episodes), ray.remote(run_shard)
        driven = [drive.remote(seeds[i::tasks], options.seconds) for i in range(tasks)]
        swept = [sweep.remote(study, i, tasks) for i in range(tasks)]
        episodes, cases = interleave(ray.get(driven)), interleave(ray.get(swept))

    outcomes = Counter(outcome for outcome, _ in episodes)
    print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()))
    verdicts = [
        compare("episodes", episodes, run_episodes(seeds, options.seconds)),
        compare("cases of the sweep", cases, run_shard(study, 0, 1)),
    ]
    failures = [case["error"] for case in cases if "error" in case]
    if failures:
        print(f"{len(failures)} cases failed; the first: {failures[0]}")
    return 0 if all(verdicts) and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
