"""Drives 8 cars through Gymnasium for 20 s each, and counts how their episodes end."""

from collections import Counter

import gymnasium
import wishbone_gym  # noqa: F401 (registers the environment)
from policy import policy

envs = gymnasium.make_vec("Wishbone-v0", num_envs=8, roughness=(0.5, 1))
observations, _ = envs.reset(seed=0)
outcomes = Counter()
for _ in range(1000):
    actions = policy(observations, envs.unwrapped.channels)
    observations, rewards, terminated, truncated, info = envs.step(actions)
    outcomes.update(info["outcome"][terminated | truncated])
envs.close()
print(", ".join(f"{outcome}: {count}" for outcome, count in outcomes.most_common()))
