"""Flood-It as a Gymnasium environment. Importing this registers `tilewright/FloodIt-v0`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import flood

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["FloodItEnv"]

Observation: TypeAlias = NDArray[np.uint8]


class FloodItEnv(gymnasium.Env[Observation, int]):
    """Each episode is a random board, and each move costs a reward of -1.

    An observation is the board, with the colours 0 to `colours - 1`, and an action is a colour.
    `info` has the `action_mask` of the legal moves and the `flood` as a mask. With `regret`, it
    also has the position's `optimum`, and after a step how many moves that step threw away. An
    episode is truncated after `max_moves`, by default as many as the board has cells.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 2}  # type: ignore[misc]

    def __init__(
        self,
        size: int | tuple[int, int] = 14,
        colours: int = 6,
        *,
        regret: bool = False,
        max_moves: int | None = None,
        render_mode: str | None = None,
        **rules: Unpack[flood.Rules],
    ) -> None:
        if rules.get("free"):
            raise ValueError("an action is a colour, so the game cannot be free")
        self._size, self._colours, self._rules, self._has_regret = size, colours, rules, regret
        self.render_mode = render_mode
        self.problem = self._deal(0)
        """The present position."""
        rows, cols = self.problem.shape
        self._max_moves = rows * cols if max_moves is None else max_moves
        self._moves = self._optimum = 0
        self.observation_space = gymnasium.spaces.Box(0, colours - 1, (rows, cols), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(colours)  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.problem, self._moves = self._deal(int(self.np_random.integers(2**63))), 0
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before = self._optimum
        self.problem, self._moves = self.problem.play([int(action)]), self._moves + 1
        observation, info = self._observe()
        if self._has_regret:
            info["regret"] = self._optimum + 1 - before
        is_won = self.problem.flooded
        return observation, -1.0, is_won, not is_won and self._moves >= self._max_moves, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return "\n".join(" ".join(map(str, row)) for row in self.problem.board)

    def _deal(self, seed: int) -> flood.Problem:
        # Generated colours count from 1. The list keeps those playable that no cell has.
        board = np.array(next(flood.generate(self._size, self._colours, seed=seed))) - 1
        document = {"colours": list(range(self._colours)), "board": board}
        return flood.Problem(document, **self._rules)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        legal = np.isin(np.arange(self._colours), list(map(int, self.problem.legal_moves)))
        info = {"action_mask": legal.astype(np.int8), "flood": np.array(self.problem.flood_mask)}
        if self._has_regret:
            answer = flood.solve(self.problem, threads=1)
            if not answer.optimal:
                raise TimeoutError("the position is too hard to prove, so its regret is unknown")
            self._optimum = answer.cost
        optimum = {"optimum": self._optimum} if self._has_regret else {}
        return np.array(self.problem, np.uint8), info | optimum


gymnasium.register("tilewright/FloodIt-v0", entry_point="tilewright.gym:FloodItEnv")
