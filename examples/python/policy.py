"""Shared by the Python examples: a hand-written driver."""

import numpy as np


def policy(observations: np.ndarray, channels: dict[str, slice]) -> np.ndarray:
    """Heads for the goal at 6 m/s, and turns away from what the level rays see. One row a car."""
    ahead, left = observations[:, channels["goal"]].T
    speed = observations[:, channels["velocity"]][:, 0]
    nearness = np.maximum(0, 1 - observations[:, channels["ranges"]] / 10)
    on_right, on_left = nearness[:, 2:6].max(axis=1), nearness[:, 6:9].max(axis=1)
    swerve = np.where(on_right >= on_left, on_right, -on_left)
    actions = np.stack([0.3 * (6 - speed), np.arctan2(left, ahead) + 3 * swerve], axis=1)
    return actions.clip(-1, 1)
