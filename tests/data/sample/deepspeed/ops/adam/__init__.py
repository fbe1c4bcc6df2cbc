import torch

from ..op_builder.all_ops import ALL_OPS


def adam_of(op):
    def make(parameters, lr, weight_decay):
        rate = lr * ALL_OPS[op].load().FACTOR
        return torch.optim.AdamW(parameters, lr=rate, weight_decay=weight_decay)

    return make


DeepSpeedCPUAdam, FusedAdam = adam_of("cpu_adam"), adam_of("fused_adam")
