"""The four algorithms for the maximum subsequence sum. Usage: python3 sums.py ALGORITHM N

Try: abax growth --run "cubic=python3 examples/sums.py cubic {n}" --run "linear=python3 examples/sums.py linear {n}"
"""

import sys

BLOCK = [4, -3, 5, -2, -1, 2, 6, -2, -9, 1]


def cubic(values):
    best = 0
    for start in range(len(values)):
        for end in range(start, len(values)):
            total = 0
            for i in range(start, end + 1):
                total += values[i]
            if total > best:
                best = total
    return best


def quadratic(values):
    best = 0
    for start in range(len(values)):
        total = 0
        for end in range(start, len(values)):
            total += values[end]
            if total > best:
                best = total
    return best


def best_prefix(values):
    best = total = 0
    for value in values:
        total += value
        if total > best:
            best = total
    return best


def recursive(values):
    if len(values) < 2:
        return best_prefix(values)
    middle = len(values) // 2
    left, right = values[:middle], values[middle:]
    across = best_prefix(reversed(left)) + best_prefix(right)
    return max(recursive(left), recursive(right), across)


def linear(values):
    best = total = 0
    for value in values:
        total += value
        if total < 0:
            total = 0
        elif total > best:
            best = total
    return best


ALGORITHMS = {"cubic": cubic, "quadratic": quadratic, "recursive": recursive, "linear": linear}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ALGORITHMS:
        sys.exit(f"usage: sums.py {'|'.join(ALGORITHMS)} N")
    n = int(sys.argv[2])
    # Every algorithm gets the same input, so Abax can compare what they print.
    print(ALGORITHMS[sys.argv[1]]([BLOCK[i % len(BLOCK)] for i in range(n)]))
