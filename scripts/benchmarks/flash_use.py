"""Uses an installed flash-attn as its users do. It runs in the Python that has the package."""

from __future__ import annotations

import contextlib
import io
import random
import runpy
import sys
from typing import Any, Callable

import torch

HEAD_SIZES = (32, 64, 96, 128, 192, 256)
CASES_PER_TEST = 40
SENTENCES = ["the man is in the house", "a woman plays music with her two children in a small town"]


def refusal(size: str) -> bool:
    from flash_attn import flash_attn_func

    query = torch.randn(1, 16, 2, int(size), device="cuda", dtype=torch.bfloat16)
    try:
        flash_attn_func(query, query, query)
    except RuntimeError as error:
        print("RuntimeError:", error)
        return f"--add --ops hdim{size}" in str(error)
    return False


def compare(load: Callable[[str, Any], Any], inputs: dict[str, Any]) -> bool:
    """The error of bf16 is how far sdpa in bf16 is from sdpa in fp32."""
    torch.set_grad_enabled(False)
    on_gpu = {name: each.cuda() for name, each in inputs.items()}

    def output(attention: str, dtype: Any) -> Any:
        return load(attention, dtype).cuda().eval()(**on_gpu)[0][on_gpu["attention_mask"] == 1]

    exact, sdpa = (output("sdpa", dtype).float() for dtype in (torch.float32, torch.bfloat16))
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        flash = output("flash_attention_2", torch.bfloat16).float()
    calls = sum(event.name.startswith("flash_attn::") for event in profile.events())
    apart, error, own = (
        float((left - right).norm() / exact.norm())
        for left, right in ((flash, sdpa), (sdpa, exact), (flash, exact))
    )
    print(
        f"After {calls} calls of flash-attn, its output is {apart:.1e} from sdpa's and {own:.1e} "
        f"from fp32's. sdpa's is {error:.1e} from fp32's"
    )
    return calls > 0 and own <= 1.5 * error


def llama(size: str) -> bool:
    from transformers import AutoModelForCausalLM, LlamaConfig

    def load(attention: str, dtype: Any) -> Any:
        torch.manual_seed(0)
        config = LlamaConfig(
            vocab_size=2000,
            hidden_size=8 * int(size),
            intermediate_size=2048,
            num_hidden_layers=4,
            num_attention_heads=8,
            num_key_value_heads=2,
        )
        weights = AutoModelForCausalLM.from_config(config, dtype=torch.float32).state_dict()
        model = AutoModelForCausalLM.from_config(config, attn_implementation=attention, dtype=dtype)
        model.load_state_dict(weights)
        return model

    mask = torch.ones(2, 300, dtype=torch.long)
    mask[1, 200:] = 0
    return compare(load, {"input_ids": torch.randint(2000, mask.shape), "attention_mask": mask})


def pretrained(name: str) -> bool:
    from transformers import AutoModel, AutoTokenizer

    def load(attention: str, dtype: Any) -> Any:
        return AutoModel.from_pretrained(name, attn_implementation=attention, dtype=dtype)

    tokenizer = AutoTokenizer.from_pretrained(name)
    return compare(load, dict(tokenizer(SENTENCES, padding=True, return_tensors="pt")))


def drawn_case(test: Any, dice: random.Random) -> dict[str, Any]:
    case: dict[str, Any] = {}
    for mark in test.pytestmark:
        names, values = (
            [name.strip() for name in mark.args[0].split(",")],
            dice.choice(mark.args[1]),
        )
        case.update(zip(names, values if len(names) > 1 else [values]))
    return case


def tests(file: str, *sizes: str) -> bool:
    """pytest would take minutes only to list all the cases, so they are drawn from its marks."""
    import pytest

    functions = {name: each for name, each in runpy.run_path(file).items() if name[:5] == "test_"}
    dice = random.Random(0)
    passed, skipped, failed = 0, 0, []
    for name, test in functions.items():
        drawn = (drawn_case(test, dice) for _ in range(50 * CASES_PER_TEST))
        cases = {
            repr(case): case
            for case in drawn
            if str(min(size for size in HEAD_SIZES if size >= case["d"])) in sizes
        }
        for case in list(cases.values())[:CASES_PER_TEST]:
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    test(**case)
                passed += 1
            except pytest.skip.Exception:
                skipped += 1
            except Exception as error:
                failed.append(f"{name} {case} {error!r}"[:400])
    print(f"Of {len(functions)} tests, {passed} cases passed, {skipped} skipped themselves", end="")
    print(f" and {len(failed)} failed", *failed[:10], sep="; ")
    return passed > 0 and not failed


if __name__ == "__main__":
    uses: dict[str, Callable[..., bool]] = {
        each.__name__: each for each in (refusal, llama, pretrained, tests)
    }
    sys.exit(0 if uses[sys.argv[1]](*sys.argv[2:]) else 1)
