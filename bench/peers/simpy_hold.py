"""SimPy on the hold model, with a process for each pending event. Prints ns an event.

Usage: simpy_hold.py PENDING MAX_DELAY WARM_UP_SECONDS TIMED_SECONDS

The delays are distributed as Bardo's are, but come from Python's own generator,
since Bardo's would be slow in Python.
"""

import random
import sys
import time

import simpy


def main(pending, max_delay, warm_up_seconds, timed_seconds):
    env, draw, handled = simpy.Environment(), random.Random(1).random, 0

    def hold():
        nonlocal handled
        while True:
            yield env.timeout(1 + int(draw() * max_delay))
            handled += 1

    def ns_per_event(seconds):
        before, start = handled, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < seconds:
            # About 20,000 events, as in the engines' strides.
            env.run(until=env.now + max(1, 10_000 * max_delay // pending))
        return 1e9 * elapsed / (handled - before)

    for _ in range(pending):
        env.process(hold())
    # The processes start at tick 0, and the first of their events comes at tick 1.
    env.run(until=1)
    ns_per_event(warm_up_seconds)
    print(ns_per_event(timed_seconds))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), float(sys.argv[4]))
