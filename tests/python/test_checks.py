"""Shows that each op's check fails when the real module's result is spoilt.

Run it with the interpreter of an environment that has prebuilt ops; it covers those.
"""

import functools
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
sys.path[:0] = [
    str(Path(__file__).parents[2] / "ops" / each / "python") for each in ("", "deepspeed")
]


def nudge(value):
    """Changes the last element of the first tensor in `value`, as an off-by-one loop would."""
    import torch

    if isinstance(value, torch.Tensor) and value.numel() > 1:
        last = (-1,) * value.dim()
        value.data[last] = value.data[last] // 2 + 64 if value.dtype == torch.uint8 else 100
        return True
    return isinstance(value, (list, tuple)) and any(nudge(each) for each in value)


def spoiling(function, pick):
    @functools.wraps(function)
    def call(*arguments, **keywords):
        result = function(*arguments, **keywords)
        assert nudge(pick(arguments, result))
        return result

    return call


def returned(_arguments, result):
    return result


def first_tensor(arguments, _result):
    return arguments


# For each op: the call that computes its result, and where that result is.
RESULTS = {
    "cpu_adam": ("adam_update", first_tensor),
    "cpu_adagrad": ("adagrad_update", first_tensor),
    "cpu_lion": ("lion_update", first_tensor),
    "fused_adam": ("multi_tensor_adam", lambda arguments, _: arguments[2][1]),
    "fused_lion": ("multi_tensor_lion", lambda arguments, _: arguments[2][1]),
    "fused_lamb": ("lamb", first_tensor),
    "reflow_cpu_adam": ("reflow_adam_update_state_halfgrad", first_tensor),
    "reflow_cpu_lion": ("reflow_lion_update_state_halfgrad", first_tensor),
    "async_io": ("aio_handle.sync_pread", first_tensor),
    "gds": ("gds_handle.sync_pread", first_tensor),
    "utils": ("cast_to_byte_tensor", returned),
    "ragged_ops": ("allocate_view_like", returned),
    "quantizer": ("dequantize", returned),
    "fp_quantizer": ("dequantize", first_tensor),
    "fused_glu": ("silu_mul", returned),
    "random_ltd": ("token_gather", returned),
    "spatial_inference": ("nhwc_bias_add", returned),
    "transformer_inference": ("layer_norm", returned),
    "inference_core_ops": ("layer_norm", first_tensor),
    "ragged_device_ops": ("gather_for_logits", first_tensor),
    "cutlass_ops": ("moe_gemm", first_tensor),
    "evoformer_attn": ("attention", lambda arguments, _: arguments[5]),
    "transformer": ("forward_fp16", returned),
    "stochastic_transformer": ("forward_fp16", returned),
    "deepspeed_shm_comm": ("ops.deepspeed.inference_all_reduce_", first_tensor),
    "dc": ("ops.dc.wait_allgather", returned),
}


def spoil(op, package):
    import torch

    from opwright_deepspeed.loading import load_prebuilt

    module = load_prebuilt(op, package)
    if op == "pin_memory":
        module.pin_handle.is_pinned = lambda _handle, _tensor: True
    elif op in RESULTS:
        path, pick = RESULTS[op]
        *parents, name = path.split(".")
        owner = functools.reduce(getattr, parents, torch if parents[:1] == ["ops"] else module)
        setattr(owner, name, spoiling(getattr(owner, name), pick))


def spoilt_outcome(op):
    from opwright_target.protocol import TaskError
    from opwright_target.verify import prove

    package = Path(importlib.util.find_spec("deepspeed").origin).parent
    spoil(op, package)
    try:
        return prove({"op": op, "folder": str(package), "recipe": "deepspeed"})
    except TaskError as error:
        return {"state": error.cause, "detail": error.detail}


def outcome_in_new_process(op):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, os.path.abspath(__file__), "--prove", op]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    answers = [line[2:] for line in done.stdout.splitlines() if line.startswith("@@")]
    return json.loads(answers[-1]) if answers else {"state": "crashed", "detail": done.stderr}


class Checks(unittest.TestCase):
    def test_a_spoilt_result_fails_each_check_that_can_run(self):
        from deepspeed.git_version_info import installed_ops

        ops = [name for name, built in installed_ops.items() if built]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            outcomes = list(pool.map(outcome_in_new_process, ops))
        for op, outcome in zip(ops, outcomes):
            print(f"{op}: {outcome['state']}: {outcome['detail']}")
        ran = [(op, each) for op, each in zip(ops, outcomes) if each["state"] != "loaded"]
        self.assertTrue(ran)
        for op, outcome in ran:
            with self.subTest(op):
                self.assertEqual(outcome["state"], "op-wrong-result", outcome["detail"])

    def test_nan_and_a_wrong_shape_are_wrong_results(self):
        import torch

        from opwright_target.compare import WrongResultError, expect_close

        ones = torch.ones(4)
        self.assertEqual(expect_close(ones, ones, 0, "itself"), "equals itself")
        for wrong in (ones * float("nan"), torch.ones(1), ones + 2e-5):
            with self.assertRaises(WrongResultError):
                expect_close(wrong, ones, 1e-5, "ones")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--prove"]:
        print("\n@@" + json.dumps(spoilt_outcome(sys.argv[2])), flush=True)
        os._exit(0)
    else:
        unittest.main()
