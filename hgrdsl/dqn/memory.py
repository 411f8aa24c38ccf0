"""The replay memory."""

from collections.abc import Sequence
from random import Random
from typing import Any

from hgrdsl.checkpoints import packed, unpacked
from hgrdsl.dqn.episodes import Experience
from hgrdsl.dqn.network import Question
from hgrdsl.dqn.observation import Observation

_CAPACITY = 12_000


class Memory:
    """Demonstrations are kept for good, and make up half of each sample."""

    def __init__(self) -> None:
        self.demonstrations: list[list[Experience]] = []
        self.others: list[list[Experience]] = []

    def add(self, episode: list[Experience], is_demonstration: bool = False) -> None:
        if episode:
            (self.demonstrations if is_demonstration else self.others).append(episode)
            del self.others[:-_CAPACITY]

    def sample(self, count: int, random: Random) -> list[Sequence[Experience]]:
        """Each is a state, with the next one if there is any."""
        kinds = [kind for kind in (self.demonstrations, self.others) if kind]
        episodes = (random.choice(kinds[index % len(kinds)]) for index in range(count))
        return [episode[random.randrange(len(episode)) :][:2] for episode in episodes]

    def state_dict(self) -> dict[str, Any]:
        episodes = self.demonstrations + self.others
        rows = [(*q.observation, *q[1:], *rest) for episode in episodes for q, *rest in episode]
        return {
            "demonstrations": len(self.demonstrations),
            "lengths": list(map(len, episodes)),
            "columns": packed(rows),
        }

    def load_state_dict(self, saved: dict[str, Any]) -> None:
        rows = (
            Experience(Question(Observation(*row[:3]), *row[3:5]), *row[5:])
            for row in unpacked(saved["columns"])
        )
        episodes = [[next(rows) for _ in range(length)] for length in saved["lengths"]]
        split = saved["demonstrations"]
        self.demonstrations, self.others = episodes[:split], episodes[split:]
