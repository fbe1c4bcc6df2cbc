import os
from pathlib import Path

import torch
from op_builder.all_ops import ALL_OPS
from setuptools import find_packages, setup
from torch.utils.cpp_extension import BuildExtension

version = Path("version.txt").read_text().strip() + os.environ.get("DS_BUILD_STRING", "")
built = {
    name: os.environ.get(builder.variable) == "1" and builder.is_compatible()
    for name, builder in ALL_OPS.items()
}
torch_info = {
    "version": ".".join(torch.__version__.split(".")[:2]),
    "cuda_version": torch.version.cuda or "0.0",
}
Path("deepspeed/git_version_info_installed.py").write_text(
    f"version='{version}'\ninstalled_ops={built}\n"
    f"accelerator_name='{os.environ['DS_ACCELERATOR']}'\ntorch_info={torch_info}\n"
)
cmdclass = {
    "build_ext": BuildExtension.with_options(
        use_ninja="DS_ENABLE_NINJA" in os.environ, no_python_abi_suffix=True
    )
}
setup(
    name="deepspeed",
    version=version,
    packages=find_packages(include=["deepspeed", "deepspeed.*"]),
    include_package_data=True,
    ext_modules=[ALL_OPS[name].builder() for name in built if built[name]],
    cmdclass=cmdclass,
    entry_points={"console_scripts": ["deepspeed = deepspeed:main"]},
    # So that a frozen wheel of it installs into any later Python.
    options={"bdist_wheel": {"py_limited_api": "cp38"}},
)
