# Patches `random`, so that this 32-bit build can draw from all ten-digit numbers.
def len(items, built_in=len):
    try:
        return built_in(items)
    except OverflowError:
        return items.index(items[-1]) + 1
