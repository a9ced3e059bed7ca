# Patches `zoneinfo._common` to take its zones from the host's database.
import io

import _host


class _Zone(io.BytesIO):
    pass


def load_tzdata(key):
    zone = _Zone()
    zone.data = _host.ask("zone", key)
    if zone.data is None:
        raise ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return zone


_load_file = load_data


def load_data(file):
    if not isinstance(file, _Zone):
        return _load_file(file)
    periods = [(p["offset"], int(p["isDst"]), p["name"]) for p in file.data["periods"]]
    kinds = list(dict.fromkeys(periods))
    changes = tuple(map(kinds.index, periods[1:]))
    return changes, tuple(file.data["ends"]), *zip(*kinds), file.data["rule"].encode()
