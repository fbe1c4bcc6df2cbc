from setuptools import Extension


class Builder:
    def __init__(self, name, folder):
        self.name, self.folder = name, folder
        self.variable = f"DS_BUILD_{name.upper()}"

    def is_compatible(self):
        return True

    def builder(self):
        module = f"deepspeed.ops.{self.folder}.{self.name}_op"
        return Extension(module, [f"csrc/{self.name}.cpp"], extra_compile_args={"cxx": ["-g0"]})
