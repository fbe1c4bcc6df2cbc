"""What DeepSpeed's setup.py is told about the processor."""

import os
import subprocess
import unittest
from pathlib import Path

OPS = Path(__file__).parents[2] / "ops"
ASK = "import cpuinfo; info = cpuinfo.get_cpu_info(); print(info['arch'], *info['flags'])"


def output_of(code):
    folders = (OPS / "python", OPS / "deepspeed/python", os.environ["OPWRIGHT_TEST_REQUIREMENTS"])
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders))}
    command = [os.environ["OPWRIGHT_TEST_PYTHON"], "-Bc", code]
    return subprocess.check_output(command, env=variables, text=True)


class CpuInfo(unittest.TestCase):
    def test_it_is_what_py_cpuinfo_itself_says(self):
        own = output_of(ASK)
        self.assertGreater(len(own.split()), 1)
        early = "from opwright_deepspeed import building; building.start_early(); "
        self.assertEqual(output_of(early + ASK), own)


if __name__ == "__main__":
    unittest.main()
