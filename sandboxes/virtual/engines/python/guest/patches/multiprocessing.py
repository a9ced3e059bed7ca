# Patches `multiprocessing`.
import _host


def _start(self):
    _host.refuse("multiprocessing.Process", "use a loop or multiprocessing.Pool")


process.BaseProcess.start = _start
