# The memory of a pool's worker process. A forked worker starts with a copy of its parent's, and
# neither sees what the other changes later. Here the copy takes the parent's place during a job.
import os
import random
import sys
from array import array
from collections import ChainMap, UserDict, UserList, deque
from copy import copy
from copyreg import _slotnames
from enum import Enum
from types import BuiltinMethodType, MethodType, SimpleNamespace

CONTAINERS = (dict, list, set, deque, bytearray, array)
DATA = (*CONTAINERS, ChainMap, UserDict, UserList, SimpleNamespace)
ATOMS = {str, int, float, bool, bytes, type(None)}


def own_modules():
    "The namespace of the script and of each module from the workspace."
    spaces = {name: getattr(module, "__dict__", {}) for name, module in sys.modules.items()}
    return {
        name: space
        for name, space in spaces.items()
        if name == "__main__" or not (space.get("__file__") or "/usr/").startswith("/usr/")
    }


def copy_data(root, modules):
    "Copies containers, and objects of classes from `modules`. Files and the like stay shared."
    # The library keeps using these, whatever name the script has for them.
    shared = __builtins__, random._inst, sys.argv, sys.modules, sys.path
    twins, unfilled = {id(value): (value, value) for value in shared}, []

    def is_data(kind):
        if issubclass(kind, (type, Enum)) or hasattr(kind, "__del__"):
            return False
        return issubclass(kind, DATA) or kind.__module__ in modules or kind.__module__ == "argparse"

    def twin_of(value):
        kind = type(value)
        if kind in ATOMS:
            return value
        if id(value) not in twins:
            twin = value
            if kind in (tuple, frozenset) or isinstance(value, tuple) and hasattr(kind, "_fields"):
                twin = getattr(kind, "_make", kind)(map(twin_of, value))
            elif kind is MethodType:
                twin = MethodType(value.__func__, twin_of(value.__self__))
            elif kind is BuiltinMethodType and isinstance(value.__self__, CONTAINERS):
                twin = getattr(twin_of(value.__self__), value.__name__)
            elif kind is random.Random or is_data(kind):
                twin = shallow_copy(value)
                if twin is not value:
                    unfilled.append(twin)
            twins[id(value)] = twin, value
        return twins[id(value)][0]

    result = twin_of(root)
    while unfilled:
        fill(unfilled.pop(), twin_of)
    return result


def shallow_copy(value):
    kind = type(value)
    try:
        if isinstance(value, CONTAINERS) or kind in (SimpleNamespace, random.Random):
            return copy(value)
        # `copy` would obey __getstate__, which a fork does not.
        twin = object.__new__(kind)
    except TypeError:
        # It holds state in C.
        return value
    if kind.__dictoffset__:
        vars(twin).update(vars(value))
    for name in _slotnames(kind):
        if hasattr(value, name):
            object.__setattr__(twin, name, getattr(value, name))
    return twin


def fill(twin, twin_of):
    "Replaces the parts of a shallow copy with their own copies."
    if isinstance(twin, dict | list | set | deque):
        is_dict = isinstance(twin, dict)
        if not is_flat(twin) or is_dict and not is_flat(twin.values()):
            parts = list(map(twin_of, twin))
            if is_dict:
                parts = dict(zip(parts, map(twin_of, twin.values())))
            twin.clear()
            (twin.update if isinstance(twin, dict | set) else twin.extend)(parts)
    kind = type(twin)
    if kind.__dictoffset__ and vars(twin) is not twin:
        vars(twin).update({name: twin_of(part) for name, part in vars(twin).items()})
    for name in _slotnames(kind) if hasattr(kind, "__slots__") else ():
        if hasattr(twin, name):
            object.__setattr__(twin, name, twin_of(getattr(twin, name)))


def is_flat(values):
    return ATOMS.issuperset(map(type, values))


def attributes_of(kind):
    return {name: value for name, value in vars(kind).items() if not name.endswith("_")}


class Worker:
    def __init__(self, initializer, initargs):
        self.modules = own_modules()
        self.spaces = [*self.modules.values(), os.environ._data]
        self.classes = {
            value
            for space in self.spaces
            for value in space.values()
            if isinstance(value, type) and value.__module__ in self.modules
        }
        spaces, classes, directory, _ = self.read()
        spaces, classes, initargs = copy_data((spaces, classes, initargs), self.modules)
        # As after a fork, `random` is seeded anew.
        self.memory = spaces, classes, directory, random.Random().getstate()
        if initializer:
            self.run(initializer, *initargs)

    def read(self):
        spaces, classes = list(map(dict, self.spaces)), list(map(attributes_of, self.classes))
        return spaces, classes, os.getcwd(), random.getstate()

    def swap(self):
        (spaces, classes, directory, seed), self.memory = self.memory, self.read()
        for space, entries in zip(self.spaces, spaces):
            space.clear()
            space.update(entries)
        for kind, old, new in zip(self.classes, self.memory[1], classes):
            for name in old.keys() - new.keys():
                type.__delattr__(kind, name)
            for name, value in new.items():
                if name not in old or old[name] is not value:
                    type.__setattr__(kind, name, value)
        if directory != self.memory[2]:
            os.chdir(directory)
        random.setstate(seed)

    def run(self, function, /, *args, **kwargs):
        "Gives a copy of the result, which later jobs cannot change."
        self.swap()
        try:
            return copy_data(function(*args, **kwargs), self.modules)
        finally:
            self.swap()
