"""Shared by the Ray examples: a Ray that talks to nothing beyond this machine, or your cluster."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from unittest import mock


@contextlib.contextmanager
def start_ray(address: str | None, cores: int = 2) -> Iterator[ModuleType]:
    """Gives the `ray` module. It is imported here, since it reads its settings as it loads."""
    with contextlib.ExitStack() as stack:
        settings = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0"}
        options = {"address": address}
        if address is None:
            # Even with statistics off, Ray asks cloud metadata servers where it is running,
            # unless its home folder describes a cluster.
            home = stack.enter_context(tempfile.TemporaryDirectory(prefix="ray"))
            Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
            # Despite its name, this keeps Ray to the loopback address on Linux too.
            settings |= {"HOME": home, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
            options = {
                "address": "local",
                "num_cpus": cores,
                "include_dashboard": False,
                "object_store_memory": 100_000_000,
                "_temp_dir": home,
            }
        stack.enter_context(mock.patch.dict(os.environ, settings))
        import ray

        stack.callback(ray.shutdown)
        ray.init(logging_level="warning", **options)
        yield ray
