"""The Gymnasium interfaces. docs/training.md lists their options."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from .batch import NO_SEED, Batch, refuse_option

SEEDS = 2**32


def _episode_seed(seed: int | None, random: np.random.Generator) -> int:
    """A given seed is the episode's own, as in Node. Later episodes draw theirs."""
    return int(random.integers(SEEDS)) if seed is None else seed % SEEDS


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise ValueError("this environment does not render")


def _check_reset_options(options: dict | None, *known: str) -> None:
    for name in options or {}:
        if name not in known:
            refuse_option(name, known)


def _ends(outcomes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Terminated and truncated."""
    truncated = outcomes == "timeout"
    return (outcomes != "running") & ~truncated, truncated


class WishboneEnv(gymnasium.Env):
    """One car, which must drive to a goal over rough ground."""

    metadata = {"render_modes": []}

    def __init__(self, render_mode: None = None, **options: Any) -> None:
        _refuse_rendering(render_mode)
        self.batch = Batch(1, 1, **options)
        self.channels = self.batch.channels
        self.observation_space = self.batch.observation_space
        self.action_space = self.batch.action_space

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple[np.ndarray, dict]:
        _check_reset_options(options)
        super().reset(seed=seed)
        seed = _episode_seed(seed, self.np_random)
        observations, _, _ = self.batch.advance(np.array([seed]))
        return observations[0], {"seed": seed}

    def step(self, action: ArrayLike) -> tuple[np.ndarray, float, bool, bool, dict]:
        actions = self.batch.checked([action])
        observations, rewards, outcomes = self.batch.advance(np.array([NO_SEED]), actions)
        terminated, truncated = _ends(outcomes)
        info = {"outcome": outcomes[0]}
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def episode(self) -> dict[str, Any]:
        """What the seed decided, and the `stateHash` now."""
        return self.batch.episode(0)

    def recording(self) -> bytes:
        """Ends this episode's recording. It needs `record=True`."""
        return self.batch.recording(0)

    def snapshot(self) -> bytes:
        """The episode as it is now. Taking one does not change it."""
        return self.batch.snapshot(0)

    def restore(self, snapshot: bytes) -> dict[str, Any]:
        """Goes on from a snapshot of any episode with the same options, and describes that."""
        return self.batch.restore(0, snapshot)

    def close(self) -> None:
        self.batch.close()


class WishboneVectorEnv(VectorEnv):
    """Many cars. Each behaves as a `WishboneEnv` that is reset on the step after it ends."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, workers: int = 1, render_mode: None = None, **options: Any
    ) -> None:
        _refuse_rendering(render_mode)
        self.batch = Batch(num_envs, workers, **options)
        self.num_envs = num_envs
        self.channels = self.batch.channels
        self.single_observation_space = self.batch.observation_space
        self.single_action_space = self.batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._randoms = [np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict | None = None
    ) -> tuple[np.ndarray, dict]:
        """Car `i` takes `seed + i`, or `seed[i]`. The option `reset_mask` picks the cars."""
        _check_reset_options(options, "reset_mask")
        chosen = np.array((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, one for each car")
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + car for car in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"give one seed or {self.num_envs}, not {len(seed)}")
        seeds = np.full(self.num_envs, NO_SEED, np.int64)
        for car in np.flatnonzero(chosen):
            if seed[car] is not None:
                self._randoms[car] = np_random(seed[car])[0]
            seeds[car] = _episode_seed(seed[car], self._randoms[car])
        observations, _, _ = self.batch.advance(seeds)
        self._ended = self._ended & ~chosen
        return observations, {"seed": seeds, "_seed": chosen}

    def step(
        self, actions: ArrayLike
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict]:
        actions = self.batch.checked(actions)
        seeds = np.full(self.num_envs, NO_SEED, np.int64)
        for car in np.flatnonzero(self._ended):
            seeds[car] = _episode_seed(None, self._randoms[car])
        observations, rewards, outcomes = self.batch.advance(seeds, actions)
        terminated, truncated = _ends(outcomes)
        info = {"outcome": outcomes, "_outcome": ~self._ended, "seed": seeds, "_seed": self._ended}
        self._ended = terminated | truncated
        return observations, rewards, terminated, truncated, info

    def episode(self, car: int) -> dict[str, Any]:
        """What a car's seed decided, and its `stateHash` now."""
        return self.batch.episode(car)

    def recording(self, car: int) -> bytes:
        """Ends a car's recording. It needs `record=True`."""
        return self.batch.recording(car)

    def snapshot(self, car: int) -> bytes:
        """A car's episode as it is now. Taking one does not change it."""
        return self.batch.snapshot(car)

    def restore(self, car: int, snapshot: bytes) -> dict[str, Any]:
        """A car goes on from any car's snapshot with the same options. Describes its episode."""
        episode = self.batch.restore(car, snapshot)
        # A copy, since the last step's info holds the old array.
        self._ended = self._ended.copy()
        self._ended[car] = episode["outcome"] != "running"
        return episode

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes an environment whose constructor has raised.
        if hasattr(self, "batch"):
            self.batch.close()
