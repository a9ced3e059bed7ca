# Patches `queue`. The one written in C would wait out its timeout, and a worker would give up.
SimpleQueue = _PySimpleQueue
