sizes, epochs, accumulation = [32, 32, 32, 7], 3, 3

updates = {}
for rule in ("flush", "carry", "discard"):
    groups = []  # the batches behind each update
    waiting: list[int] = []
    for _ in range(epochs):
        for size in sizes:
            waiting.append(size)
            if len(waiting) == accumulation:
                groups.append(waiting)
                waiting = []
        if rule == "flush" and waiting:
            groups.append(waiting)
        if rule != "carry":
            waiting = []
    updates[rule] = len(groups)
    print(f"{rule:<7} {len(groups)} updates of {[sum(g) for g in groups]} samples")
