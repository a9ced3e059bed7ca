# Patches `socket` to say that there is no network.
def _no_network(*args, **keywords):
    raise OSError(
        errno.ENETUNREACH, "Python has no network here; where curl exists, download with it first"
    )


socket.__init__ = getaddrinfo = getnameinfo = _no_network
gethostbyname = gethostbyname_ex = gethostbyaddr = _no_network
