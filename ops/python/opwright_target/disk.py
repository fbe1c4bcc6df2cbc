"""Tells a full disk, or a used-up quota, from the other reasons why a write fails."""

from __future__ import annotations

import errno
import os
import shutil

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def means_no_room(error: Exception) -> bool:
    if isinstance(error, shutil.Error):  # copytree keeps only the text of its errors.
        return any(os.strerror(number) in str(error) for number in NO_ROOM)
    return isinstance(error, OSError) and error.errno in NO_ROOM
