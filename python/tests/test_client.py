"""The client against the built program. `.ci/python` runs this."""

import gc
import os
import signal
import subprocess
import sys
import time
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from wishbone_gym import WishboneEnv, WishboneError, WishboneVectorEnv


def is_running(pid: int) -> bool:
    """A zombie has ended, though nobody has asked how."""
    ps = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return ps.stdout.strip()[:1] not in ("", "Z")


class OneCar(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.env = gymnasium.make("Wishbone-v0", seconds=0.2, record=True).unwrapped
        cls.addClassCleanup(cls.env.close)

    def test_passes_check_env_without_a_warning(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            check_env(self.env)

    def test_a_refused_action_changes_nothing(self):
        self.env.reset(seed=1)
        before = self.env.episode()
        with self.assertRaisesRegex(ValueError, "steer of car 0 must be a finite number, not nan"):
            self.env.step([0, np.nan])
        with self.assertRaisesRegex(ValueError, "shape"):
            self.env.step([0, 0, 0])
        self.assertEqual(self.env.episode(), before)
        self.env.step([1, 0])
        self.assertNotEqual(self.env.episode()["stateHash"], before["stateHash"])

    def test_names_a_misspelt_option(self):
        for typo, meant in {"secnds": "seconds", "recrod": "record", "urfd": "urdf"}.items():
            with self.assertRaisesRegex(ValueError, f'"{typo}"; did you mean "{meant}"'):
                gymnasium.make("Wishbone-v0", **{typo: 1})
        with self.assertRaisesRegex(ValueError, 'no option "reset_msk"'):
            self.env.reset(options={"reset_msk": [True]})

    def test_keeps_a_recording(self):
        self.env.reset(seed=1)
        self.env.step([1, 0])
        self.assertTrue(self.env.recording().startswith(b"wishbone recording"))

    def test_goes_on_from_a_snapshot_of_another_episode(self):
        self.env.reset(seed=1)
        self.env.step([1, 0])
        snapshot = self.env.snapshot()
        wanted = self.env.step([1, 0.5])
        self.env.reset(seed=2)
        with self.assertRaisesRegex(ValueError, "snapshot"):
            self.env.restore(snapshot[:-1])
        self.assertEqual(self.env.restore(snapshot)["seed"], 1)
        np.testing.assert_equal(self.env.step([1, 0.5]), wanted)


class ManyCars(unittest.TestCase):
    def assert_same(self, ours, theirs):
        for got, wanted in zip(ours[:-1], theirs[:-1], strict=True):
            np.testing.assert_array_equal(got, wanted, strict=True)
        for key in theirs[-1].keys() & {"seed", "outcome"}:
            present = theirs[-1][f"_{key}"]
            np.testing.assert_array_equal(ours[-1][f"_{key}"], present)
            np.testing.assert_array_equal(ours[-1][key][present], theirs[-1][key][present])

    def test_a_batch_on_two_workers_does_as_gymnasiums_own_batch_of_single_cars(self):
        options = {"num_envs": 3, "seconds": 0.2, "render_mode": None}
        ours = gymnasium.make_vec("Wishbone-v0", workers=2, **options)
        self.addCleanup(ours.close)
        theirs = gymnasium.make_vec("Wishbone-v0", vectorization_mode="sync", **options)
        self.addCleanup(theirs.close)
        ours.action_space.seed(0)
        self.assert_same(ours.reset(seed=5), theirs.reset(seed=5))
        ends = 0
        for step in range(25):
            if step == 4:
                mask = np.array([False, True, False])
                self.assert_same(*(e.reset(options={"reset_mask": mask}) for e in (ours, theirs)))
            actions = ours.action_space.sample()
            result = ours.step(actions)
            self.assertIn(result[0], ours.observation_space)
            self.assert_same(result, theirs.step(actions))
            ends += result[3]
        np.testing.assert_array_equal(ends, [2, 2, 2])

    def test_a_car_takes_the_snapshot_of_another_workers_car(self):
        envs = WishboneVectorEnv(num_envs=2, workers=2, seconds=0.04)
        self.addCleanup(envs.close)
        envs.reset(seed=3)
        envs.step(np.ones((2, 2)))
        snapshot = envs.snapshot(0)
        observations, *_ = envs.step(np.ones((2, 2)))
        envs.restore(1, snapshot)
        again, _, _, truncated, _ = envs.step(np.ones((2, 2)))
        np.testing.assert_array_equal(again[1], observations[0])
        np.testing.assert_array_equal(truncated, [False, True])

    def test_a_batch_that_could_not_start_can_be_closed(self):
        envs = WishboneVectorEnv.__new__(WishboneVectorEnv)
        with self.assertRaisesRegex(ValueError, "does not render"):
            envs.__init__(render_mode="human")
        envs.close()
        self.assertTrue(envs.closed)


class Endings(unittest.TestCase):
    def test_use_after_close(self):
        env = WishboneEnv()
        with self.assertRaisesRegex(ValueError, "reset car 0 before the first step"):
            env.step([0, 0])
        env.close()
        env.close()
        self.assertFalse(is_running(env.batch.processes[0].pid))
        with self.assertRaisesRegex(WishboneError, "has been closed"):
            env.reset()

    def test_an_environment_that_is_dropped(self):
        pid = WishboneEnv().batch.processes[0].pid
        gc.collect()
        self.assertFalse(is_running(pid))

    def test_a_simulator_that_dies_takes_the_other_workers_along(self):
        envs = WishboneVectorEnv(2, workers=2)
        first, second = (process.pid for process in envs.batch.processes)
        os.kill(second, signal.SIGKILL)
        with self.assertRaisesRegex(WishboneError, "was ended by signal 9"):
            envs.reset()
        self.assertFalse(is_running(first))

    def test_a_client_that_is_killed(self):
        program = (
            "import wishbone_gym; env = wishbone_gym.WishboneEnv()\n"
            "print(env.batch.processes[0].pid, flush=True)\n"
            "while True: env.reset(); env.step([1, 0])"
        )
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as client:
            pid = int(client.stdout.readline())
            self.assertTrue(is_running(pid))
            client.kill()
        deadline = time.monotonic() + 60
        while is_running(pid) and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertFalse(is_running(pid))

    def test_what_cannot_start_says_why(self):
        with self.assertRaisesRegex(WishboneError, "absent.urdf: no such file"):
            WishboneEnv(urdf="absent.urdf")
        with self.assertRaisesRegex(WishboneError, "cannot start ./absent"):
            WishboneEnv(command=["./absent"])
        with self.assertRaisesRegex(ValueError, "Hz that divides 1000, not 60"):
            WishboneEnv(control_rate=60)
