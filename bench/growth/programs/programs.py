"""Usage: python3 programs.py NAME N"""

import heapq
import random
import sys


def numbers(n):
    return [random.randrange(10**9) for _ in range(n)]


def two_sum(n):
    seen, pairs = set(), 0
    for value in numbers(n):
        pairs += 10**9 - value in seen
        seen.add(value)
    return pairs


def brackets(n):
    stack = []
    for character in "".join(random.choice("()") for _ in range(n)):
        if character == ")" and stack and stack[-1] == "(":
            stack.pop()
        else:
            stack.append(character)
    return len(stack)


def quicksort(n):
    def sort(values):
        if len(values) < 2:
            return values
        pivot, *others = values
        return sort([x for x in others if x < pivot]) + [pivot] + sort([x for x in others if x >= pivot])

    return sort(numbers(n))[n // 2]


def heap_sort(n):
    heap = numbers(n)
    heapq.heapify(heap)
    return [heapq.heappop(heap) for _ in range(n)][n // 2]


def selection_sort(n):
    values = numbers(n)
    for i in range(n):
        least = i
        for j in range(i + 1, n):
            if values[j] < values[least]:
                least = j
        values[i], values[least] = values[least], values[i]
    return values[n // 2]


def common_items(n):
    first, second = numbers(n), numbers(n)
    return len([value for value in first if value in second])


def edit_distance(n):
    first, second = random.choices("acgt", k=n), random.choices("acgt", k=n)
    row = list(range(n + 1))
    for i, a in enumerate(first, 1):
        above, row = row, [i]
        for j, b in enumerate(second):
            row.append(min(row[j] + 1, above[j + 1] + 1, above[j] + (a != b)))
    return row[n]


def floyd_warshall(n):
    distance = [numbers(n) for _ in range(n)]
    for k in range(n):
        for i in range(n):
            for j in range(n):
                distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j])
    return distance[0][n - 1]


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


random.seed(7)
print(globals()[sys.argv[1]](int(sys.argv[2])))
