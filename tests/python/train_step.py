"""A tiny DeepSpeed training run that fails if anything is compiled just in time."""

import os
import socket
import sys
import tempfile

import torch
from torch.utils import cpp_extension


def refuse(name, *_arguments, **_keywords):
    sys.exit(f"{name} would be compiled just in time")


cpp_extension.load = refuse
os.environ["TRITON_CACHE_DIR"] = tempfile.gettempdir()
if "RANK" not in os.environ:  # DeepSpeed's launcher sets these.
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(unused.getsockname()[1]))
    os.environ.update(RANK="0", LOCAL_RANK="0", WORLD_SIZE="1")


def train(**settings):
    import deepspeed

    torch.manual_seed(0)
    model = torch.nn.Linear(8, 1)
    config = {"train_batch_size": 4, "optimizer": {"type": "Adam", "params": {"lr": 0.01}}}
    engine, optimizer, *_ = deepspeed.initialize(
        model=model, model_parameters=model.parameters(), config={**config, **settings}
    )
    batch, losses = torch.randn(4, 8, device=engine.device), []
    for _ in range(5):
        loss = engine(batch).square().mean()
        engine.backward(loss)
        engine.step()
        losses.append(loss.item())
    assert losses[-1] < losses[0], losses
    print("trained with", type(getattr(optimizer, "optimizer", optimizer)).__name__)


train()
train(zero_optimization={"stage": 2, "offload_optimizer": {"device": "cpu"}})
