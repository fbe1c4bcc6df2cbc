"""Twenty steps of ZeRO-2 with the optimizer offloaded must end where torch's AdamW does."""

import copy
import os
import socket
import sys

import torch
from torch.utils import cpp_extension

cpp_extension.load = lambda name, *_, **__: sys.exit(f"{name} would be compiled just in time")
with socket.socket() as unused:
    unused.bind(("127.0.0.1", 0))
    os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(unused.getsockname()[1]))
os.environ.update(RANK="0", LOCAL_RANK="0", WORLD_SIZE="1")


def largest_difference():
    import deepspeed

    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(32, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1))
    twin, start = copy.deepcopy(model), model[0].weight.detach().clone()
    settings = {"lr": 0.01, "weight_decay": 0.1}
    reference = torch.optim.AdamW(twin.parameters(), **settings)
    config = {
        "train_batch_size": 16,
        "gradient_clipping": 0,
        "optimizer": {"type": "AdamW", "params": settings},
        "zero_optimization": {"stage": 2, "offload_optimizer": {"device": "cpu"}},
    }
    deepspeed.init_distributed(dist_backend="gloo")
    engine, optimizer, *_ = deepspeed.initialize(
        model=model, model_parameters=model.parameters(), config=config
    )
    assert type(optimizer.optimizer).__name__ == "DeepSpeedCPUAdam"
    for batch in torch.randn(20, 16, 32):
        engine.backward((engine(batch) - batch[:, :1]).square().mean())
        engine.step()
        reference.zero_grad()
        (twin(batch) - batch[:, :1]).square().mean().backward()
        reference.step()
    assert (model[0].weight - start).abs().max() > 0.05
    return max((a - b).abs().max().item() for a, b in zip(model.parameters(), twin.parameters()))


difference = largest_difference()
assert difference < 1e-4, difference
print(f"matches AdamW within {difference:.1e}")
