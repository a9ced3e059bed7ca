# Patches `urllib.request` to say that there is no network.
def _https_open(self, request):
    raise URLError("Python has no network here; where curl exists, download with it first")


UnknownHandler.https_open = _https_open
