import math

import loadstone


class Guided(loadstone.Strategy):
    def next_chunk(self, worker: int) -> int:
        return math.ceil(self.unassigned / len(self.workers))


loadstone.serve(Guided)
