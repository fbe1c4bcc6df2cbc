"""test_thin.py WHEEL Cpu|Gpu: what torch's C++ API does, asked of tests/data/thin's modules.

It passes whether they were built with torch's own headers or with the thin ones.
"""

import gc
import importlib
import itertools
import sys
import tempfile
import unittest
import weakref
import zipfile
from pathlib import Path
from unittest import mock

import torch

NAMES = {
    torch.uint8: "Byte",
    torch.int8: "Char",
    torch.int16: "Short",
    torch.int32: "Int",
    torch.int64: "Long",
    torch.float16: "Half",
    torch.float32: "Float",
    torch.float64: "Double",
    torch.bool: "Bool",
    torch.bfloat16: "BFloat16",
}
WHEEL = Path(sys.argv.pop(1))


def load(name):
    # Beside the wheel, as Windows cannot remove a module that is loaded.
    folder = Path(tempfile.mkdtemp(dir=WHEEL.parent))
    with zipfile.ZipFile(WHEEL) as wheel:
        member = next(each for each in wheel.namelist() if f"/{name}." in each)
        (folder / Path(member).name).write_bytes(wheel.read(member))
    sys.path.insert(0, str(folder))
    return importlib.import_module(name)


def layouts():
    whole = torch.arange(120.0).reshape(2, 3, 4, 5)
    yield from (whole, whole.permute(3, 1, 0, 2), whole[:, 1:, ::2], whole[1, 2, 3, 4], whole[:0])
    yield from (whole.contiguous(memory_format=torch.channels_last), torch.ones(1).expand(3, 4))
    yield torch.nn.Parameter(torch.ones(3))


class Case(unittest.TestCase):
    def assert_alike(self, actual, expected):
        def parts(tensor):
            return tensor.dtype, tensor.shape, tensor.stride(), tensor.requires_grad, tensor.device

        self.assertEqual(parts(actual), parts(expected))
        self.assertTrue(torch.equal(actual, expected), (actual, expected))


class Cpu(Case):
    @classmethod
    def setUpClass(cls):
        load("cpu_lion_op")
        cls.probe = load("cpu_adam_op")

    def test_shapes_and_places(self):
        for each in layouts():
            shape = list(each.shape), list(each.stride()), each.dim(), each.numel(), each.numel()
            self.assertEqual(self.probe.shape(each), shape)
            last = each.is_contiguous(memory_format=torch.channels_last)
            self.assertEqual(self.probe.contiguity(each), (each.is_contiguous(), last))
            self.assertEqual(self.probe.place(each), (True, False, -1, -1, True))
            for index in range(-each.dim(), each.dim()):
                expected = each.size(index), each.stride(index)
                self.assertEqual(self.probe.along(each, index), expected)

    def test_every_type(self):
        for dtype, name in NAMES.items():
            tensor = torch.ones(7, dtype=dtype)[1:]
            size = tensor.element_size()
            self.assertEqual(self.probe.type_names(tensor), (name, name))
            self.assertEqual(self.probe.storage(tensor), (tensor.data_ptr(), size, 6 * size, size))
            self.assert_alike(self.probe.zeros(tensor, False), torch.zeros(2, 3, dtype=dtype))
            self.assert_alike(self.probe.bytes(tensor), tensor.view(torch.uint8))
            self.assert_alike(self.probe.strided(tensor, [6], [1]), tensor)

    def test_copies_and_views(self):
        for each in layouts():
            for method in ("contiguous", "clone", "detach"):
                actual, expected = getattr(self.probe, method)(each), getattr(each, method)()
                self.assert_alike(actual, expected)
                shared = [tensor.data_ptr() == each.data_ptr() for tensor in (actual, expected)]
                self.assertEqual(*shared)
                self.assertEqual(actual is each, expected is each)
            self.assertEqual(self.probe.empty_like(each).stride(), torch.empty_like(each).stride())
        whole = torch.arange(20.0).reshape(4, 5)
        for start, end in itertools.product((-9, -2, 0, 1, 5, 2**62), repeat=2):
            self.assert_alike(self.probe.slice(whole, -1, start, end), whole[:, start:end])
        self.assert_alike(self.probe.select(whole, 1, -2), whole[:, 3])
        target = torch.zeros(5, 4, dtype=torch.half).t()
        self.assertIs(self.probe.copy(target, whole), target)
        self.assertTrue(torch.equal(target, whole.half()))

    def test_a_blob_shares_its_memory(self):
        values = torch.arange(12.0)
        for sizes, strides in ([3, 2], [1, 6]), ([1, 4], [7, 2]), ([], []), ([0, 2], [2, 1]):
            view = self.probe.strided(values, sizes, strides)
            self.assert_alike(view, values.as_strided(sizes, strides))
        self.probe.bytes(values).zero_()
        self.assertEqual(values.sum(), 0)

    def test_factories_ignore_what_python_has_patched(self):
        self.assertTrue(self.probe.zeros(torch.ones(1), True).requires_grad)
        # ZeRO-3 replaces these while a model is made.
        with mock.patch("torch.empty"), mock.patch("torch.zeros"), torch.device("meta"):
            made = [self.probe.empty([2, 0]), self.probe.empty_like(torch.ones(1, device="cpu"))]
        self.assertEqual([each.device.type for each in made], ["cpu", "cpu"])
        self.addCleanup(torch.set_default_dtype, torch.float32)
        torch.set_default_dtype(torch.float64)
        self.assertEqual(self.probe.empty([1]).dtype, torch.float64)

    def test_a_subclass_cannot_lie(self):
        class Lying(torch.Tensor):
            def numel(self):
                return 0

            @classmethod
            def __torch_function__(cls, *_arguments, **_keywords):
                raise AssertionError("C++ does not ask Python")

        lying = torch.ones(2, 3).t().as_subclass(Lying)
        self.assertEqual(self.probe.shape(lying), ([3, 2], [1, 3], 2, 6, 6))
        self.assertEqual(self.probe.first_float(lying), 1)
        self.assertIs(type(self.probe.contiguous(lying)), torch.Tensor)

    def test_identity_and_absence(self):
        one = torch.ones(1)
        self.assertTrue(self.probe.is_same(one, one))
        self.assertFalse(self.probe.is_same(one, one.detach()))
        self.assertEqual(self.probe.undefined(), (None, False, 0))
        self.assertEqual([self.probe.is_given(each) for each in (one, None)], [True, False])

    def test_errors_have_their_types_and_words(self):
        probe, ones, ints = self.probe, torch.ones(2), torch.ones(2, dtype=torch.int32)
        for error, words, function, *arguments in (
            (IndexError, "Dimension out of range", probe.along, ones, 1),
            (IndexError, "index 2 out of range", probe.select, ones, 0, 2),
            (RuntimeError, "expected scalar type Float but found Int", probe.first_float, ints),
            (RuntimeError, "must match the size", probe.copy, ones, torch.ones(3)),
            (RuntimeError, "leaf Variable", probe.copy, torch.nn.Parameter(ones), ones),
            (RuntimeError, "negative dimension", probe.empty, [-1]),
            (RuntimeError, "\"probe\" not implemented for 'Int'", probe.dispatch, ints),
            (RuntimeError, "not implemented for 'Half'", probe.dispatch_wide, ones.half()),
            (RuntimeError, "^number is 1", probe.check, 1),
            (RuntimeError, "^Expected number != 2 to be true", probe.check, 2),
            (RuntimeError, "^three", probe.check, 3),
            (TypeError, "incompatible function arguments", probe.shape, [1]),
        ):
            with self.subTest(words), self.assertRaisesRegex(error, words):
                function(*arguments)

    def test_short_floats_round_alike(self):
        torch.manual_seed(0)
        bits = torch.randint(-(2**31), 2**31, (100_000,)).int()
        # Every half, and every value half way between two bfloats.
        halves = torch.arange(-(2**15), 2**15).short().view(torch.half).float()
        ties = (torch.arange(-(2**15), 2**15).int() << 16 | 0x8000).view(torch.float)
        floats = torch.cat([bits.view(torch.float), halves, halves * (1 + 2**-11), ties])
        for name, dtype in ("half", torch.half), ("bfloat", torch.bfloat16):
            shorts, back = torch.empty_like(floats, dtype=dtype), torch.empty_like(floats)
            getattr(self.probe, f"through_{name}")(floats, shorts, back)
            exactly = {"rtol": 0, "atol": 0, "equal_nan": True}
            torch.testing.assert_close(shorts, floats.to(dtype), **exactly)
            torch.testing.assert_close(back, shorts.float(), **exactly)

            second = torch.tensor(0.3)
            a, b, whole, three = torch.tensor([1.7, 0.3, 259, 3], dtype=dtype)
            expected = [a, a + b, a - b, a * b, a / b, -a, a + b, a.float() * second]
            expected += [a.double() * second.double(), a * whole, three / b]
            actual = getattr(self.probe, f"{name}_arithmetic")(1.7, 0.3)
            self.assertEqual(actual, [float(each) for each in expected])

    def test_dispatch(self):
        sizes = {torch.half: (2, 4, 4), torch.float: (4, 4, 8), torch.double: (8, 8, 8)}
        for dtype, expected in sizes.items():
            self.assertEqual(self.probe.dispatch(torch.ones(1, dtype=dtype)), expected)

    def test_lifetimes(self):
        tensor = torch.ones(2)
        before = sys.getrefcount(tensor)
        for _ in range(1000):
            self.probe.shape(self.probe.contiguous(tensor))
            self.probe.copy(tensor, self.probe.empty_like(tensor))
        self.assertEqual(sys.getrefcount(tensor), before)

        self.probe.keep(tensor)
        # As ZeRO does with parameters that an op has kept.
        tensor.data = torch.ones(3, 4)
        tensor.note = "mine"
        del tensor
        gc.collect()
        kept, sizes = self.probe.kept()
        self.assertEqual((kept.note, sizes), ("mine", [3, 4]))
        watcher = weakref.ref(kept)
        del kept
        self.probe.keep(None)
        self.assertIsNone(watcher())

        view = self.probe.owned()[1:]
        self.assertEqual((view.item(), self.probe.deletions()), (2, 0))
        del view
        self.assertEqual(self.probe.deletions(), 1)
        # This one is still there when Python ends, which must not crash.
        self.probe.keep(torch.ones(1))

    def test_threads_without_the_gil(self):
        self.assertEqual(self.probe.count_in_threads(torch.ones(2, 3)), 4 * 200 * (6 + 2 + 1))

    def test_loops_use_torchs_threads(self):
        for threads, (first, end) in itertools.product((1, 3), ((0, 1), (-5, 2), (3, 1003))):
            torch.set_num_threads(threads)
            visits = [1 if index % 2 else 11 for index in range(end - first)]
            used = min(threads, end - first)
            self.assertEqual(self.probe.share_loop(first, end, True), (visits, used))
            self.assertEqual(self.probe.share_loop(first, end, False), (visits, 1))


class Gpu(Case):
    @classmethod
    def setUpClass(cls):
        cls.probe = load("fused_adam_op")

    def test_streams(self):
        self.assertEqual(self.probe.stream(), torch.cuda.current_stream().cuda_stream)
        other = torch.cuda.Stream()
        with torch.cuda.stream(other):
            self.assertEqual(self.probe.stream(), other.cuda_stream)
        self.assertNotIn(self.probe.pooled_stream(), (0, other.cuda_stream))

    def test_kernels_and_their_errors(self):
        floats = torch.randn(1024, device="cuda")
        for name, dtype in ("half", torch.half), ("bfloat", torch.bfloat16):
            add, shorts = getattr(self.probe, f"add_as_{name}"), floats.to(dtype)
            expected = shorts + torch.tensor(0.1, dtype=dtype, device="cuda")
            with self.assertRaisesRegex(RuntimeError, "CUDA error: invalid"):
                add(floats, shorts, 5000)
            add(floats, shorts, 1024)
            self.assert_alike(shorts, expected)
        with self.assertRaisesRegex(RuntimeError, "non-CUDA DeviceType"):
            add(floats.cpu(), shorts, 1)

    def test_memory(self):
        floats = torch.randn(2, 3, device="cuda")
        self.assert_alike(self.probe.view(floats), floats)
        self.assertEqual(self.probe.empty(3).device, floats.device)
        self.assertTrue(self.probe.pinned().is_pinned())
        with self.assertRaises(torch.cuda.OutOfMemoryError):
            self.probe.empty(2**50)

    def test_sizes(self):
        self.assertEqual(
            self.probe.processors(), torch.cuda.get_device_properties(0).multi_processor_count
        )
        large = self.probe.empty(2**31 + 1)
        smalls = [self.probe.is_small(each) for each in (large[:9], large, large[:: 2**31])]
        self.assertEqual(smalls, [True, False, False])


unittest.main()
