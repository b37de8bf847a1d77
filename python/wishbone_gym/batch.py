"""A batch of cars, shared out among child processes that step at the same time."""

import difflib
import json
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from .process import (
    DESCRIBE,
    OPEN,
    RECORDING,
    RESTORE,
    SNAPSHOT,
    STEP,
    Process,
    WishboneError,
    find_command,
)

VERSION = 1

#: In place of a seed: this car goes on.
NO_SEED = -1

#: Bytes. Far more than any snapshot, and less than the request that would end the simulator.
LARGEST_SNAPSHOT = 900_000


def _json(value: dict[str, Any]) -> bytes:
    return json.dumps(value, allow_nan=False, default=lambda x: np.asarray(x).tolist()).encode()


#: The options that the client takes itself. The simulator checks the others.
OWN_OPTIONS = ("num_envs", "workers", "render_mode", "urdf", "command", "record", "control_rate")


def refuse_option(name: str, known: Sequence[str]) -> None:
    nearest = difflib.get_close_matches(name, known, 1)
    hint = f'; did you mean "{nearest[0]}"?' if nearest else ""
    raise ValueError(f'there is no option "{name}"{hint}')


class Batch:
    def __init__(
        self,
        cars: int,
        workers: int,
        urdf: str | os.PathLike | None = None,
        command: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        if not 1 <= workers <= cars:
            raise ValueError(f"{cars} cars cannot be shared out among {workers} workers")
        for name in options.keys() - {"record", "control_rate", "controlRate"}:
            if name in OWN_OPTIONS or name == "version":
                refuse_option(name, ())
            if difflib.get_close_matches(name, OWN_OPTIONS, 1, 0.7):
                refuse_option(name, OWN_OPTIONS)
        if "control_rate" in options:
            options["controlRate"] = options.pop("control_rate")
        arguments = [*(command or find_command()), "gym"]
        if urdf is not None:
            arguments.append(f"--urdf={os.fspath(urdf)}")
        self.cars = cars
        self._shares = [
            slice(cars * i // workers, cars * (i + 1) // workers) for i in range(workers)
        ]
        self.processes: list[Process] = []
        try:
            for _ in range(workers):
                self.processes.append(Process(arguments))
            requests = [
                _json({**options, "version": VERSION, "cars": share.stop - share.start})
                for share in self._shares
            ]
            about = json.loads(self._ask_all(OPEN, requests)[0])
        except BaseException:
            self.close()
            raise

        channels = about["channels"]
        self.channels = {c["name"]: slice(c["start"], c["start"] + c["size"]) for c in channels}
        low, high = (
            np.concatenate([np.full(c["size"], c[end], np.float32) for c in channels])
            for end in ("low", "high")
        )
        self.observation_space = Box(low, high)
        self.action_space = Box(-1, 1, (len(about["actions"]),), np.float32)
        self._action_names = about["actions"]
        self._outcomes = np.array(about["outcomes"], dtype=object)

    def advance(
        self, seeds: np.ndarray, actions: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Steps, if there are actions, then resets each car that has a seed.

        Returns the observations, the rewards and the outcomes' names.
        """
        parts = [seeds] if actions is None else [seeds, actions]
        requests = [
            b"".join(part[share].astype("<f8").tobytes() for part in parts)
            for share in self._shares
        ]
        size = self.observation_space.shape[0]
        observations = np.empty((self.cars, size), np.float32)
        rewards = np.empty(self.cars)
        outcomes = np.empty(self.cars, np.uint8)
        for share, reply in zip(self._shares, self._ask_all(STEP, requests)):
            cars = share.stop - share.start
            rewards[share] = np.frombuffer(reply, "<f8", cars)
            observations[share].flat = np.frombuffer(reply, "<f4", cars * size, 8 * cars)
            outcomes[share] = np.frombuffer(reply, np.uint8, cars, len(reply) - cars)
        return observations, rewards, self._outcomes[outcomes]

    def episode(self, car: int) -> dict[str, Any]:
        return json.loads(self._ask_car(DESCRIBE, car))

    def recording(self, car: int) -> bytes:
        return self._ask_car(RECORDING, car)

    def snapshot(self, car: int) -> bytes:
        return self._ask_car(SNAPSHOT, car)

    def restore(self, car: int, snapshot: bytes) -> dict[str, Any]:
        if not isinstance(snapshot, bytes) or len(snapshot) > LARGEST_SNAPSHOT:
            raise ValueError("restore takes the bytes that snapshot() gave")
        process, own = self._worker_of(car)
        process.send(RESTORE, own.to_bytes(4, "little") + snapshot)
        return json.loads(process.receive())

    def close(self) -> None:
        for process in self.processes:
            process.close()

    def checked(self, actions: ArrayLike) -> np.ndarray:
        """The simulator checks too, but no worker may step if another would refuse."""
        array = np.asarray(actions, np.float64)
        shape = (self.cars, len(self._action_names))
        if array.shape != shape:
            raise ValueError(f"the actions must have the shape {shape}, not {array.shape}")
        if not np.isfinite(array).all():
            car, part = np.argwhere(~np.isfinite(array))[0]
            name = f"the {self._action_names[part]} of car {car}"
            raise ValueError(f"{name} must be a finite number, not {array[car, part]}")
        return array

    def _ask_all(self, kind: int, requests: Sequence[bytes]) -> list[bytes]:
        replies, refusals = [], []
        try:
            for process, request in zip(self.processes, requests):
                process.send(kind, request)
            for process in self.processes:
                try:
                    replies.append(process.receive())
                except ValueError as refusal:
                    refusals.append(refusal)
        except WishboneError:
            self.close()
            raise
        if refusals:
            raise refusals[0]
        return replies

    def _ask_car(self, kind: int, car: int) -> bytes:
        process, own = self._worker_of(car)
        process.send(kind, _json({"car": own}))
        return process.receive()

    def _worker_of(self, car: int) -> tuple[Process, int]:
        """The process that has a car, and the car's number there."""
        for process, share in zip(self.processes, self._shares):
            if share.start <= car < share.stop:
                return process, int(car) - share.start
        raise ValueError(f"there is no car {car}; they are numbered 0 to {self.cars - 1}")
