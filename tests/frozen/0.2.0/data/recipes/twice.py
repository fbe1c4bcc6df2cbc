import torch


def is_the_users_own(module, device):
    values = torch.arange(4.0, device=device)
    torch.testing.assert_close(torch.ops.twice.of(values), values + values)


CHECKS = {"twice._C": is_the_users_own}
