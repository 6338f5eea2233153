def tokens_per_update(
    length: int, batch_size: int, accumulation: int, processes: int
) -> int:
    """For packed sequences, all of one length."""
    return length * batch_size * accumulation * processes


def max_steps_for(amount: int, per_update: int) -> int:
    """The updates that cover this many tokens, or samples."""
    return -(-amount // per_update)  # rounded up


def epochs_in(updates: int, per_update: int, dataset: int) -> float:
    """Count per_update and dataset in the same unit: tokens, or samples."""
    return updates * per_update / dataset


nanogpt = tokens_per_update(1024, batch_size=12, accumulation=5, processes=8)
open_web_text = 9_035_582_198
print(f"nanoGPT: {nanogpt:,} tokens an update")
print(f"  600,000 updates are {600_000 * nanogpt / 1e9:.0f}B tokens")
print(f"  which is {epochs_in(600_000, nanogpt, open_web_text):.1f} epochs")
print(f"  one epoch is max_steps={max_steps_for(open_web_text, nanogpt)}")
forgotten = tokens_per_update(1024, batch_size=12, accumulation=1, processes=1)
print(f"  wrong, per batch: {epochs_in(600_000, forgotten, open_web_text):.1f} epochs")

tinyllama = 1024 * 2048  # sequences in an update, and their length
for updates in 50_000, 1_430_000:
    print(
        f"TinyLlama: {updates:,} updates are {updates * tinyllama / 1e9:,.0f}B tokens"
    )
print(f"  which is {epochs_in(1_430_000, tinyllama, 10**12):.1f} epochs of 1T")
