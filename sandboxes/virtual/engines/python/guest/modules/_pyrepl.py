# The package of `_pyrepl.pager`. The build lacks the rest of it.
