"""Gymnasium environments for the Wishbone vehicle simulator. Importing it registers them."""

import gymnasium

from .env import WishboneEnv, WishboneVectorEnv
from .process import WishboneError, find_command

__all__ = ["WishboneEnv", "WishboneError", "WishboneVectorEnv", "find_command"]

gymnasium.register(
    id="Wishbone-v0",
    entry_point="wishbone_gym:WishboneEnv",
    vector_entry_point="wishbone_gym:WishboneVectorEnv",
)
