"""What LeetCode gives a Python solution: its imports, and the nodes of its lists and trees."""

from __future__ import annotations

import builtins
import importlib
import re
import sys

# Every public name of these modules is known. Of two that have one name, the later counts.
STAR_MODULES = ["typing", "string", "re", "copy", "random", "operator", "math", "itertools", "functools"]
STAR_MODULES += ["heapq", "bisect", "collections"]
# These are slow to import, so that is done only for a source that has one of their words.
RARE_MODULES = {
    "datetime": ["datetime", "date", "timedelta"],
    "statistics": ["statistics", "mean", "median"],
    "json": ["json"],
    "sys": ["sys", "maxsize"],
}
SORTED_CONTAINERS = ["SortedList", "SortedDict", "SortedSet"]
RECURSION_LIMIT = 550_000
# A longer list of nodes is taken to run in a circle.
MAX_NODES = 5_000_000


class ListNode:
    def __init__(self, val: object = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: object = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def names_for(source: str) -> dict[str, object]:
    """Returns the names that a source may use without importing them."""
    sys.setrecursionlimit(RECURSION_LIMIT)
    words = set(re.findall(r"\w+", source))
    module_names = [name for name, signs in RARE_MODULES.items() if words.intersection(signs)] + STAR_MODULES
    if any(name in words and f"class {name}" not in source for name in SORTED_CONTAINERS):
        module_names.append("sortedcontainers")

    modules = {name: importlib.import_module(name) for name in module_names}
    names: dict[str, object] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for module in modules.values():
        for word in words:
            if not word.startswith("_") and hasattr(module, word) and not hasattr(builtins, word):
                names[word] = getattr(module, word)
    # `bisect.bisect_left` needs the module, and `bisect(…)` the function of the same name.
    for name, module in modules.items():
        if name not in names or f"{name}." in source:
            names[name] = module
    return names


def linked_list(values: list[object]) -> ListNode | None:
    head = None
    for value in reversed(values):
        head = ListNode(value, head)
    return head


def tree(values: list[object]) -> TreeNode | None:
    nodes = [None if value is None else TreeNode(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node:
            node.left = next(children, None)
            node.right = next(children, None)
    return nodes[0] if nodes else None


def build(structure: str, value: object) -> object:
    """Returns an argument as the `tree`, `list` or `lists` that its parameter is."""
    if not isinstance(value, list):
        return value
    if structure == "lists":
        return [linked_list(item) for item in value]
    if structure == "list":
        return linked_list(value)
    return tree(value) if structure == "tree" else value


def flatten(first: object) -> list[object] | None:
    """Returns the values of a linked list, or those of a tree level by level. Anything else has none."""
    if not hasattr(first, "val"):
        return None
    links = ["left", "right"] if hasattr(first, "left") else ["next"]
    nodes: list[object] = [first]
    for node in nodes:
        if node is not None and len(nodes) < MAX_NODES:
            nodes.extend(getattr(node, link, None) for link in links)
    while nodes[-1] is None:
        nodes.pop()
    return [getattr(node, "val", None) for node in nodes]
