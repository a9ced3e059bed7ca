# Patches `zoneinfo`.
import _host


def available_timezones():
    return set(_host.ask("zone_names"))
