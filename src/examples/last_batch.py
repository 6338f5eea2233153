from epochwise import batch_sizes

print(batch_sizes(103, 32))
print(batch_sizes(103, 32, drop_last=True))
print(batch_sizes(3, 32, drop_last=True))
