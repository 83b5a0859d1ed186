"""Runs a member's file with its own folders on the path, or calls a function of it."""

from __future__ import annotations

import os
import sys
import types

# This module lies beside this file if the source is in LeetCode's form.
LEETCODE = "banrye_leetcode"


def show_error(kind: type[BaseException], error: BaseException, trace: types.TracebackType | None) -> None:
    """Prints an uncaught exception without the lines of this file."""
    while trace and trace.tb_frame.f_code.co_filename == show_error.__code__.co_filename:
        trace = trace.tb_next
    sys.stdout.flush()
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def complain(*words: object) -> SystemExit:
    """Returns the exception that ends the program with a complaint about the call."""
    sys.stdout.flush()
    return SystemExit("\t".join(map(str, ["\nbanrye-call", *words])))


def load(path: str, name: str, package: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    leetcode = sys.modules.get(LEETCODE)
    if leetcode:
        with open(path, encoding="utf-8") as text:
            module.__dict__.update(leetcode.names_for(text.read()))
    module.__file__ = sys.argv[0] = path
    module.__package__ = package or None
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    exec(code, module.__dict__)  # noqa: S102
    return module


def plain(value: object) -> object:
    """Returns a sequence or one of NumPy's values as something that JSON has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value).__name__ in ("deque", "range"):
        return list(value)  # type: ignore[call-overload]
    leetcode = sys.modules.get(LEETCODE)
    values = leetcode.flatten(value) if leetcode else None
    if values:
        return values
    raise complain("value", type(value).__name__)


def find_function(module: types.ModuleType, name: str) -> object:
    """Returns the function or the method of `Solution` that has a name, or else None."""
    function = getattr(module, name, None)
    owner = getattr(module, "Solution", object)
    # LeetCode calls the method, although a helper or an import such as `heapq.merge` may have its name.
    method_comes_first = LEETCODE in sys.modules and hasattr(owner, name)
    if method_comes_first or not callable(function):
        return getattr(owner(), name, None)
    return function


def call(path: str, package: str, name: str) -> None:
    import json

    arguments = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
    words = os.environ.get("BANRYE_CALL", "").split()
    leetcode = sys.modules.get(LEETCODE)
    if leetcode:
        for position, word in enumerate(words[: len(arguments)]):
            arguments[position] = leetcode.build(word, arguments[position])
    answer = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
    os.dup2(2, 1)
    module = load(path, "banrye_member", package)
    function = find_function(module, name)
    if not callable(function):
        raise complain("missing")
    code = getattr(function, "__code__", None)
    has_star = code and code.co_flags & 4
    if code and not has_star:
        most = code.co_argcount - isinstance(function, types.MethodType)
        if not most - len(getattr(function, "__defaults__", None) or ()) <= len(arguments) <= most:
            raise complain("count", most)
    value = function(*arguments)
    if value is None and "in_place" in words:
        value = arguments[0]
    # An empty list or tree has no node.
    returns_nodes = "Node" in str(getattr(function, "__annotations__", {}).get("return"))
    if value is None and (returns_nodes or {"tree", "list", "lists"}.intersection(words)):
        value = []
    answer.write(json.dumps(value, ensure_ascii=False, default=plain) + "\n")
    answer.close()


def start(file: str, folders: list[str], package: str, function: str) -> None:
    top = os.path.dirname(os.path.abspath(__file__))
    if os.path.exists(os.path.join(top, LEETCODE + ".py")):
        __import__(LEETCODE)
    sys.path[:1] = [os.path.join(top, folder) for folder in folders]
    sys.excepthook = show_error
    if function:
        call(os.path.join(top, file), package, function)
    else:
        load(os.path.join(top, file), "__main__", package)
