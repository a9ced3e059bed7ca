# The importer of the standard library. It has its usual place in `sys.path`, so a workspace's own
# module comes first even when ours is loaded already. It also finds the modules that the host
# supplies, and mends those that the host has a patch for.
import _imp
import marshal
import sys
import zipimport
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import FileFinder, SourceFileLoader

import _host

ARCHIVE = "/usr/lib/python313.zip"
FILES = zipimport._zip_directory_cache[ARCHIVE]
loaded = {}
supplied = patched = ()


def run_host_source(name, module):
    exec(compile(_host.ask("source", name), "<sluice>", "exec"), vars(module))


class Library:
    def __init__(self, path):
        if path != ARCHIVE and not path.startswith(ARCHIVE + "/"):
            raise ImportError("not the standard library", path=path)
        self.prefix = (path + "/")[len(ARCHIVE) + 1 :]

    def find_spec(self, name, target=None):
        if name in loaded:
            return loaded[name].__spec__
        stem = self.prefix + name.rpartition(".")[2]
        if name in supplied:
            is_package = any(other.startswith(name + ".") for other in supplied)
            spec = ModuleSpec(name, self, is_package=is_package)
        else:
            is_package = stem + "/__init__.pyc" in FILES
            entry = stem + ("/__init__.pyc" if is_package else ".pyc")
            if entry not in FILES:
                return None
            origin = "/usr/lib/python3.13/" + entry[:-1]
            spec = ModuleSpec(name, self, origin=origin, loader_state=entry, is_package=is_package)
            spec.has_location = True
        if is_package:
            spec.submodule_search_locations.append(f"{ARCHIVE}/{stem}")
        return spec

    def get_code(self, name):
        spec = self.find_spec(name)
        code = marshal.loads(zipimport._get_data(ARCHIVE, FILES[spec.loader_state])[16:])
        _imp._fix_co_filename(code, spec.origin)
        return code

    def get_source(self, name):
        return None

    def create_module(self, spec):
        return loaded.get(spec.name)

    def exec_module(self, module):
        name = module.__spec__.name
        if loaded.pop(name, None):
            for child in [child for child in loaded if child.startswith(name + ".")]:
                sys.modules[child] = loaded.pop(child)
        elif name not in supplied:
            exec(self.get_code(name), vars(module))
        if name in supplied or name in patched:
            run_host_source(name, module)


class WheelLoader(SourceFileLoader):
    "Loads a module of a wheel from the bytecode that the host keeps."

    def get_code(self, name):
        code = not sys.flags.optimize and _host.call("bytecode", self.path.encode())
        return marshal.loads(code) if code else super().get_code(name)


def add_site(folder):
    def find(path):
        if not (path + "/").startswith(folder + "/"):
            raise ImportError("not in site-packages", path=path)
        return FileFinder(path, (WheelLoader, [".py"]))

    sys.path_hooks.insert(0, find)
    sys.path.append(folder)


def compile_for_host(path):
    code = compile(_host.call("text"), path, "exec", dont_inherit=True)
    _host.call("code", marshal.dumps(code))


def set_aside(names):
    "Keeps modules out of sys.modules until they are imported."
    for name in names:
        if isinstance(sys.modules[name.partition(".")[0]].__loader__, Library):
            loaded[name] = sys.modules[name]
    for name in loaded:
        del sys.modules[name]


sys.path_hooks.insert(0, Library)
sys.path_importer_cache.clear()
sys.path[:] = [ARCHIVE]

import json

_host.encode, _host.decode = json.JSONEncoder().encode, json.JSONDecoder().decode
