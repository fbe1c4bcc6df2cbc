import os

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

# Shows the tests whether this file was run.
if os.environ.get("TWICE_WITNESS"):
    open(os.environ["TWICE_WITNESS"], "w").close()

modules = []
if os.environ.get("TWICE_MODULE", "1") == "1":
    modules.append(
        CppExtension("twice._C", ["twice.cpp"], include_dirs=[os.path.abspath("factor")])
    )

setup(
    name="twice",
    version="1.0",
    packages=["twice"],
    ext_modules=modules,
    cmdclass={"build_ext": BuildExtension},
)
