from torch.utils.cpp_extension import CppExtension, CUDAExtension


class Builder:
    """Takes the sample's place, and builds the probes as its ops."""

    def __init__(self, name, folder):
        self.name, self.folder = name, folder
        self.variable = f"DS_BUILD_{name.upper()}"

    def is_compatible(self):
        return True

    def builder(self):
        module = f"deepspeed.ops.{self.folder}.{self.name}_op"
        if self.name == "fused_adam":
            return CUDAExtension(module, ["csrc/probe_gpu.cu"])
        source = "csrc/probe.cpp" if self.name == "cpu_adam" else "csrc/neighbour.cpp"
        return CppExtension(module, [source], extra_compile_args=["-fopenmp", "-O0"])
