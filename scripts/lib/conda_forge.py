"""conda_forge.py PLATFORM FOLDER PACKAGE...: installs conda-forge's packages without conda."""

import asyncio
import os
import sys

import rattler


async def install(platform: str, folder: str, *packages: str) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        platforms=[rattler.Subdir(platform), "noarch"],
        virtual_packages=rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env()),
    )
    await rattler.install(records, folder, platform=rattler.Subdir(platform), show_progress=False)


asyncio.run(install(*sys.argv[1:]))
# The library's threads can crash an interpreter that is shutting down.
os._exit(0)
