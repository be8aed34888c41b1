"""Textbook functions, written as students write them, each with its input and its true growth.

`NAMES` has them as a learner's cell would. `BANK` maps a function's name to the name of the
function that makes its worst input, and to its growth, which comes from reading the code.
"""

import re

from learner import cell

INPUTS = """
import bisect, heapq, itertools, random
from collections import Counter, deque
def size(n): return n
def in_order(n): return list(range(n))
def backwards(n): return list(range(n, 0, -1))
def shuffled(n): return random.Random(n).sample(range(n), n)
def missing(n): return list(range(n)), n
def two_lists(n): return list(range(n)), list(range(n, 2 * n))
def words(n): return [f"{x:07}" for x in shuffled(n)]
def text(n): return "a" * n
def square(n): return [[r + c for c in range(n)] for r in range(n)]
"""

TEXTBOOK = """
def middle(values):  # in_order: constant
    return values[len(values) // 2]

def gauss(n):  # size: constant
    return n * (n + 1) // 2

def first_three(values):  # in_order: constant
    return values[:3]

def binary_search(values, target):  # missing: log
    low, high = 0, len(values) - 1
    while low <= high:
        mid = (low + high) // 2
        if values[mid] == target:
            return mid
        elif values[mid] < target:
            low = mid + 1
        else:
            high = mid - 1
    return -1

def halvings(n):  # size: log
    if n <= 1:
        return 0
    return 1 + halvings(n // 2)

def linear_search(values, target):  # missing: linear
    for i in range(len(values)):
        if values[i] == target:
            return i
    return -1

def contains(values, target):  # missing: linear
    return target in values

def copy_of(values):  # in_order: linear
    return values[:]

def mean(values):  # in_order: linear
    return sum(values) / len(values)

def spread(values):  # shuffled: linear
    return max(values) - min(values)

def even_squares(values):  # in_order: linear
    return [x * x for x in values if x % 2 == 0]

def has_repeat(values):  # shuffled: linear
    seen = set()
    for value in values:
        if value in seen:
            return True
        seen.add(value)
    return False

def word_counts(words):  # words: linear
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts

def sentence(words):  # words: linear
    return " ".join(words)

def total_from(values, i=0):  # in_order: linear
    return 0 if i == len(values) else values[i] + total_from(values, i + 1)

def empty_stack(values):  # in_order: linear
    while values:
        values.pop()

def search_by_slices(values, target):  # missing: linear
    if not values:
        return False
    mid = len(values) // 2
    if values[mid] == target:
        return True
    if values[mid] < target:
        return search_by_slices(values[mid + 1:], target)
    return search_by_slices(values[:mid], target)

def is_palindrome(text):  # text: linear
    return text == text[::-1]

def median(values):  # shuffled: n log n
    return sorted(values)[len(values) // 2]

def repeat_by_sorting(values):  # shuffled: n log n
    values.sort()
    for i in range(1, len(values)):
        if values[i] == values[i - 1]:
            return True
    return False

def merge(left, right):
    result = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            result.append(left[i])
            i += 1
        else:
            result.append(right[j])
            j += 1
    return result + left[i:] + right[j:]

def merge_sort(values):  # shuffled: n log n
    if len(values) <= 1:
        return values
    mid = len(values) // 2
    return merge(merge_sort(values[:mid]), merge_sort(values[mid:]))

def halve_each(n):  # size: n log n
    for i in range(n):
        j = n
        while j > 1:
            j //= 2

def total(values):  # in_order: quadratic
    return 0 if not values else values[0] + total(values[1:])

def palindrome_by_slices(text):  # text: quadratic
    if len(text) < 2:
        return True
    return text[0] == text[-1] and palindrome_by_slices(text[1:-1])

def insertion_sort(values):  # backwards: quadratic
    for i in range(1, len(values)):
        key = values[i]
        j = i - 1
        while j >= 0 and values[j] > key:
            values[j + 1] = values[j]
            j -= 1
        values[j + 1] = key

def insertion_sort_by_swaps(values):  # shuffled: quadratic
    for i in range(1, len(values)):
        while i > 0 and values[i - 1] > values[i]:
            values[i - 1], values[i] = values[i], values[i - 1]
            i -= 1

def bubble_sort(values):  # shuffled: quadratic
    for end in range(len(values) - 1, 0, -1):
        for i in range(end):
            if values[i] > values[i + 1]:
                values[i], values[i + 1] = values[i + 1], values[i]

def selection_sort(values):  # shuffled: quadratic
    result = []
    while values:
        smallest = min(values)
        values.remove(smallest)
        result.append(smallest)
    return result

def quicksort(values):  # in_order: quadratic
    if len(values) <= 1:
        return values
    smaller = [x for x in values[1:] if x < values[0]]
    larger = [x for x in values[1:] if x >= values[0]]
    return quicksort(smaller) + [values[0]] + quicksort(larger)

def unique_words(words):  # words: quadratic
    result = []
    for word in words:
        if word not in result:
            result.append(word)
    return result

def mode(values):  # shuffled: quadratic
    best = values[0]
    for value in values:
        if values.count(value) > values.count(best):
            best = value
    return best

def reverse_by_insert(values):  # in_order: quadratic
    result = []
    for value in values:
        result.insert(0, value)
    return result

def empty_queue(values):  # in_order: quadratic
    while len(values) > 0:
        values.pop(0)

def doubles(values):  # in_order: quadratic
    result = []
    for value in values:
        result = result + [2 * value]
    return result

def reverse_text(text):  # text: quadratic
    result = ""
    for letter in text:
        result = letter + result
    return result

def running_totals(values):  # in_order: quadratic
    return [sum(values[:i + 1]) for i in range(len(values))]

def three_sum(values):  # backwards: cubic
    count = 0
    for i in range(len(values)):
        for j in range(i + 1, len(values)):
            for k in range(j + 1, len(values)):
                if values[i] + values[j] + values[k] == 0:
                    count += 1
    return count

def matrix_squared(a):  # square: cubic
    n = len(a)
    return [[sum(a[r][k] * a[k][c] for k in range(n)) for c in range(n)] for r in range(n)]

def fibonacci(n):  # size: exponential
    if n < 2:
        return n
    return fibonacci(n - 1) + fibonacci(n - 2)

def subsets(values):  # in_order: exponential
    if not values:
        return [[]]
    rest = subsets(values[1:])
    return rest + [[values[0]] + subset for subset in rest]
"""

# These were written after the rules for naming were settled.
FURTHER = """
def digit_sum(n):  # size: log
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total

def power_of_one(n):  # size: log
    if n == 0:
        return 1
    half = power_of_one(n // 2)
    return half * half

def swap_ends(values):  # in_order: constant
    values[0], values[-1] = values[-1], values[0]

def rotate(values):  # in_order: linear
    return values[1:] + values[:1]

def position(values):  # in_order: linear
    return values.index(len(values) - 1)

def has_space(text):  # text: linear
    return text.find(" ") != -1

def shout(text):  # text: linear
    result = ""
    for letter in text:
        result += letter.upper()
    return result

def in_both(a, b):  # two_lists: linear
    return set(a) & set(b)

def serve(values):  # in_order: linear
    queue = deque(values)
    while queue:
        queue.popleft()

def fibonacci_loop(n):  # size: linear
    a, b = 0, 1
    for i in range(n):
        a, b = b, (a + b) % 1000
    return a

def heap_sort(values):  # shuffled: n log n
    heap = []
    for value in values:
        heapq.heappush(heap, value)
    return [heapq.heappop(heap) for i in range(len(heap))]

def quicksort_shuffled(values):  # shuffled: n log n
    if len(values) < 2:
        return values
    pivot = values[0]
    left = [x for x in values if x < pivot]
    right = [x for x in values if x > pivot]
    return quicksort_shuffled(left) + [pivot] + quicksort_shuffled(right)

def largest(values):  # in_order: quadratic
    if len(values) == 1:
        return values[0]
    return max(values[-1], largest(values[:-1]))

def count_by_deleting(values):  # in_order: quadratic
    if values == []:
        return 0
    del values[0]
    return 1 + count_by_deleting(values)

def reverse_recursively(text):  # text: quadratic
    if text == "":
        return ""
    return reverse_recursively(text[1:]) + text[0]

def ranks(words):  # words: quadratic
    in_order = sorted(words)
    return [in_order.index(word) for word in words]

def repeat_later(values):  # shuffled: quadratic
    for i, value in enumerate(values):
        if value in values[i + 1:]:
            return True
    return False

def transpose(rows):  # square: quadratic
    return [list(column) for column in zip(*rows)]

def best_run(values):  # shuffled: cubic
    best = 0
    for i in range(len(values)):
        for j in range(i, len(values)):
            best = max(best, sum(values[i:j + 1]))
    return best

def hanoi(n, start="A", end="C", spare="B"):  # size: exponential
    if n == 0:
        return []
    return hanoi(n - 1, start, spare, end) + [(start, end)] + hanoi(n - 1, spare, end, start)
"""


def entries(source):
    found = re.findall(r"(?m)^def (\w+).*  # (\w+): (.+)", source)
    return {name: (make_input, growth) for name, make_input, growth in found}


NAMES = cell(INPUTS + TEXTBOOK + FURTHER)
BANK = entries(TEXTBOOK + FURTHER)
