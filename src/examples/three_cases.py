from epochwise import count

print(count(103, 32, 3))
print(count(103, 32, 3, drop_last=True))
print(count(103, 32, 3, accumulation=2))
