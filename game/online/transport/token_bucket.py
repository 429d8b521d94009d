"""A limit on rate that allows a burst."""


class TokenBucket:
    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self.per_second, self.burst = per_second, burst
        self.left, self.time = burst, now

    def take(self, cost: float, now: float) -> bool:
        self.left = min(self.burst, self.left + max(0, now - self.time) * self.per_second)
        self.time = now
        if cost > self.left:
            return False
        self.left -= cost
        return True
