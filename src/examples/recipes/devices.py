def settings(target: int, devices: int, most_per_device: int) -> list[tuple[int, int]]:
    """(batch size, accumulation) for the target, or for its two neighbours."""
    found = []
    for share in sorted({target // devices, -(-target // devices)} - {0}):
        fits = range(min(share, most_per_device), 0, -1)
        batch_size = next(size for size in fits if share % size == 0)
        found.append((batch_size, share // batch_size))
    return found


for devices in 1, 2, 8, 7:
    for size, accumulation in settings(256, devices, most_per_device=32):
        total = size * accumulation * devices
        print(f"{devices} x batch {size:2} x accumulation {accumulation:2} = {total}")

size, accumulation = settings(256, 1, most_per_device=32)[0]
print("wrong, one device's settings on 8:", size * accumulation * 8)
