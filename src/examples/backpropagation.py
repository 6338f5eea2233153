x, target = 2.0, 3.0
w, b, learning_rate = 0.5, 1.0, 0.05


def loss(w: float, b: float) -> float:
    return (w * x + b - target) ** 2


prediction = w * x + b  # forward
slope = 2 * (prediction - target)  # backward: d loss / d prediction
grad_w, grad_b = slope * x, slope
new_w, new_b = w - learning_rate * grad_w, b - learning_rate * grad_b  # update

# An independent check: nudge each parameter and watch the loss.
h = 1e-6
measured_w = (loss(w + h, b) - loss(w - h, b)) / (2 * h)
measured_b = (loss(w, b + h) - loss(w, b - h)) / (2 * h)

print(f"by the chain rule  {grad_w:.4f}  {grad_b:.4f}")
print(f"by nudging         {measured_w:.4f}  {measured_b:.4f}")
print(f"loss {loss(w, b):.2f} -> {loss(new_w, new_b):.2f}")
