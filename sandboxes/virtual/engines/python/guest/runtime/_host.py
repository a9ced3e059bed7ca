# The module `_host`: the guest's end of the bridge.
class send:
    "send(service, request, size) makes a request. The host answers calls of this type."


class wait:
    "wait(size) waits for a reply whose size was negative. The host answers calls of this type."


class receive:
    "receive(buffer) fetches the reply. The host answers calls of this type."


served = {}
# JSON's functions. `_sluice_imports` sets them, once the standard library can be imported.
encode = decode = None


def call(service, request=b""):
    size = bytearray(4)
    send(service.encode(), bytes(request), size)
    if int.from_bytes(size, "little", signed=True) < 0:
        wait(size)
    reply = bytearray(int.from_bytes(size, "little"))
    receive(reply)
    return bytes(reply)


def ask(service, *args):
    return decode(call(service, encode(args).encode()).decode())


def serve(service, function):
    served[service] = function


def callback():
    function = served[call("callback.service").decode()]
    call("callback.reply", function(call("callback.request")))


def refuse(feature, way_round):
    "Ends the process. An exception could be caught, and a wrong answer would follow."
    ask("refuse", feature, way_round)
