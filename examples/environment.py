"""An environment for reinforcement learning, played here at random.

python examples/environment.py examples/ladder.hgp
"""

import random
import sys

import hgrdsl

STEP_COST = 0.01


class Environment:
    def __init__(self, problem: hgrdsl.Problem, pool: hgrdsl.Pool) -> None:
        self._start = self.session = hgrdsl.Session(problem, pool)

    def reset(self) -> list[hgrdsl.Match]:
        self.session = self._start.fork()
        return self.session.actions()

    def step(self, action: hgrdsl.Match) -> tuple[list[hgrdsl.Match], float]:
        """The legal actions, of which there are none once the episode is over, and the reward."""
        self.session.apply(action)
        if self.session.value() is not None:
            return [], 1
        return self.session.actions(), -STEP_COST


if __name__ == "__main__":
    environment = Environment(hgrdsl.read_problem(sys.argv[1]), hgrdsl.load_theorems())
    chance, states = random.Random(0), set()
    for episode in range(3):
        actions, total = environment.reset(), 0.0
        while actions:
            actions, reward = environment.step(chance.choice(actions))
            total += reward
            states.add(environment.session.key())
        print(f"episode {episode} reached {environment.session.value()} for {total:.2f}")
    print(f"{len(states)} different states")
