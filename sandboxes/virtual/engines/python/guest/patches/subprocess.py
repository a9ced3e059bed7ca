# Patches `subprocess` to run the sandbox's own commands. A command runs to its end as soon as its
# input is whole: at once, or when the pipe to it is closed.
import binascii
import shlex
import time

import _host


class _Input(io.BytesIO):
    def __init__(self, on_close):
        self._on_close = on_close

    def close(self):
        if not self.closed:
            data = self.getvalue()
            super().close()
            self._on_close(data)


class _Output(io.RawIOBase):
    data = None

    def readable(self):
        return True

    def readinto(self, buffer):
        if self.data is None:
            _host.refuse("reading from a command whose input is still open", "use communicate()")
        return self.data.readinto(buffer)


def _descriptor(file):
    return file if isinstance(file, int) else file.fileno()


class Popen:
    __class_getitem__ = classmethod(types.GenericAlias)

    def __init__(
        self,
        args,
        bufsize=-1,
        executable=None,
        stdin=None,
        stdout=None,
        stderr=None,
        *,
        shell=False,
        cwd=None,
        env=None,
        universal_newlines=None,
        text=None,
        encoding=None,
        errors=None,
        close_fds=True,
        start_new_session=False,
        restore_signals=True,
        process_group=None,
        pipesize=-1,
        _timeout=None,
        **others,
    ):
        for name, value in others.items():
            if value:
                _host.refuse(f"subprocess's option {name}", "leave it out")
        self._seconds = 0
        self.args, self.pid, self.returncode, self._timeout = args, os.getpid() + 1, None, _timeout
        self._cwd = os.path.abspath(os.fsdecode(cwd or "."))
        os.stat(self._cwd)
        self._env = {
            os.fsdecode(k): os.fsdecode(v) for k, v in (os.environ if env is None else env).items()
        }
        self._command = self._command_line(shell, executable, stderr == STDOUT)
        self._shell = shell
        self._sinks = [_Output() if sink == PIPE else sink for sink in (stdout, stderr)]
        is_text = text or universal_newlines or encoding or errors

        def wrap(stream):
            return io.TextIOWrapper(stream, encoding, errors) if is_text else stream

        self.stdout, self.stderr = (
            wrap(io.BufferedReader(sink)) if isinstance(sink, _Output) else None
            for sink in self._sinks
        )
        self.stdin = wrap(_Input(self._run)) if stdin == PIPE else None
        if stdin != PIPE:
            self._run(self._read_input(stdin))

    def _command_line(self, shell, executable, merges_errors):
        words = [self.args] if isinstance(self.args, (str, bytes, os.PathLike)) else self.args
        words = [os.fsdecode(word) for word in words]
        if shell:
            words = ["bash", "-c", *words]
        elif (executable or words[0]) == sys.executable:
            words[0] = "python3"
        elif executable:
            words[0] = os.fsdecode(executable)
        self._program = words[0]
        if self._timeout is not None:
            words = ["timeout", f"{max(self._timeout, 0.001):f}", *words]
        return shlex.join(words) + (" 2>&1" if merges_errors else "")

    def _read_input(self, source):
        if source is None:
            return None
        if source == DEVNULL:
            return b""
        pipe = getattr(source, "buffer", source)
        if isinstance(getattr(pipe, "raw", None), _Output):
            return pipe.read()
        if _descriptor(source) == 0:
            return None
        return io.FileIO(_descriptor(source), closefd=False).readall()

    def _run(self, data):
        data = None if data is None else binascii.b2a_base64(data).decode()
        start = time.monotonic()
        self.returncode, *outputs = _host.ask("shell", self._command, self._cwd, self._env, data)
        self._seconds = time.monotonic() - start
        outputs = [binascii.a2b_base64(output) for output in outputs]
        if self.returncode == 127 and not self._shell and not self._exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self._program)
        for standard, sink, output in zip((1, 2), self._sinks, outputs):
            if isinstance(sink, _Output):
                sink.data = io.BytesIO(output)
            elif sink not in (DEVNULL, STDOUT):
                os.write(standard if sink is None else _descriptor(sink), output)
        if self.returncode == 124 and self._timeout is not None:
            raise TimeoutExpired(self.args, self._timeout, *outputs)

    def _exists(self):
        test = "command -v " + shlex.quote(self._program)
        return _host.ask("shell", test, self._cwd, self._env, "")[0] == 0

    def communicate(self, input=None, timeout=None):
        if input and self.stdin:
            self.stdin.write(input)
        self.wait(timeout)
        return tuple(pipe and pipe.read() for pipe in (self.stdout, self.stderr))

    def wait(self, timeout=None):
        if self.stdin:
            self.stdin.close()
        if timeout is not None and self._seconds > timeout:
            _host.refuse("stopping a Popen at a timeout", "use subprocess.run(..., timeout=)")
        return self.returncode

    def poll(self):
        return self.returncode

    def send_signal(self, signal=None):
        "There is never a running command to stop."

    kill = terminate = send_signal

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.wait()


def _with_timeout(function):
    def limited(*args, timeout=None, **keywords):
        return function(*args, _timeout=timeout, **keywords)

    return limited


run, call = _with_timeout(run), _with_timeout(call)
