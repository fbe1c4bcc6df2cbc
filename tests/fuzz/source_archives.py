"""libFuzzer's entry for source archives, through Atheris. Arguments go to libFuzzer.

An archive may be refused, or else must unpack to its own folder with no link that leads out.
"""

import contextlib
import io
import os
import sys
import tempfile
from pathlib import Path

import atheris

sys.dont_write_bytecode = True
sys.path[:0] = [
    str(Path(__file__).parents[2] / "ops" / each / "python") for each in ("", "deepspeed")
]

with atheris.instrument_imports():
    from opwright_target import source
    from opwright_target.protocol import TaskError


def with_checksums(archive):
    """Otherwise nearly every change to a header would be refused for its checksum alone."""
    mended = bytearray(archive)
    for start in range(0, len(archive) - 511, 512):
        header = archive[start : start + 512]
        if header[257:262] == b"ustar":
            checksum = sum(header[:148] + b" " * 8 + header[156:])
            mended[start + 148 : start + 156] = b"%06o\0 " % checksum
    return mended


def unpack(archive):
    with tempfile.TemporaryDirectory() as scratch:
        path, copy = Path(scratch, "source.tar"), Path(scratch, "copy").resolve()
        path.write_bytes(with_checksums(archive))
        with contextlib.suppress(TaskError), contextlib.redirect_stdout(io.StringIO()):
            source.run({"package": "deepspeed", "path": str(path), "destination": str(copy)})
        assert set(os.listdir(scratch)) <= {path.name, copy.name}
        for entry in copy.rglob("*"):
            assert Path(os.path.realpath(entry)).is_relative_to(copy), entry


# So that an archive which is accepted cannot fill the disk.
source.MOST_BYTES = 1 << 20
atheris.Setup(sys.argv, unpack)
atheris.Fuzz()
