# Patches `shutil.which` to find the commands of the sandbox.
_which_file = which


def which(cmd, mode=os.F_OK | os.X_OK, path=None):
    "The sandbox's commands are no files, so the shell is asked for them."
    found = _which_file(cmd, mode, path)
    if found or path is not None or not isinstance(cmd, str):
        return found
    import subprocess

    answer = subprocess.run(["type", "-P", "--", cmd], input="", capture_output=True, text=True)
    return answer.stdout.strip() or None
