# What `sysconfig` and `zoneinfo` read of the settings of the build.
build_time_vars = {"TZPATH": "", "ABIFLAGS": ""}
