"""Python's side of sections/python.ts: for each line of input, plays a round and prints its time."""

import json
import sys
import time

import numpy as np
from wishbone_gym import WishboneVectorEnv

work = json.loads(sys.argv[1])
envs = WishboneVectorEnv(work["cars"], urdf=work["urdf"], seconds=work["seconds"])
actions = np.tile(work["action"], (work["cars"], 1))
envs.reset(seed=0)
for _ in sys.stdin:
    start = time.perf_counter()
    driven = 0
    for _ in range(work["steps"]):
        info = envs.step(actions)[-1]
        driven += np.count_nonzero(info["_outcome"])
    # A car that is being reset takes no step, and must not count as one that did.
    print((time.perf_counter() - start) * work["steps"] * work["cars"] / driven, flush=True)
envs.close()
