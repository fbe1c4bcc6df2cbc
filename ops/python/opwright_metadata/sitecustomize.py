"""Takes the build back end's place in the Python that uv asks for a source's metadata."""

import os
import sys

sys.path.append(os.path.dirname(os.path.dirname(__file__)))

try:
    from opwright_target.read_metadata import stand_in_for_backend

    stand_in_for_backend()
except BaseException as error:
    # Python would go on after an error here, and run the package's own code.
    print(f"Its metadata cannot be read: {getattr(error, 'detail', error)}", file=sys.stderr)
    os._exit(1)
