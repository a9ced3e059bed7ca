# What `pydoc` needs of the pager. There is no terminal, so it prints.
import re
import sys


def plain(text):
    return re.sub(".\b", "", text)


def plain_pager(text, title=""):
    sys.stdout.write(plain(text))


def get_pager():
    return plain_pager


pipe_pager = tempfile_pager = tty_pager = plain_pager
