import importlib
import os
import time

from ...git_version_info_installed import installed_ops


class Builder:
    def __init__(self, name):
        self.name = name

    def absolute_name(self):
        return f"deepspeed.ops.{self.name.split('_')[1]}.{self.name}_op"

    def load(self):
        # Lets a test stop an install in its proof.
        time.sleep(int(os.environ.get("SAMPLE_LOAD_SECONDS", "0")))
        if not installed_ops[self.name]:
            return self.jit_load()
        return importlib.import_module(self.absolute_name())


ALL_OPS = {name: Builder(name) for name in installed_ops}
