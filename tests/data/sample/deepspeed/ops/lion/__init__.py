from ..op_builder.all_ops import ALL_OPS


class DeepSpeedCPULion:
    def __init__(self, parameters, betas, lr, weight_decay):
        (self.weights,) = parameters
        self.betas, self.decay, self.momentum = betas, weight_decay, 0
        self.lr = lr * ALL_OPS["cpu_lion"].load().FACTOR

    def step(self):
        (blend, memory), grad = self.betas, self.weights.grad
        direction = (blend * self.momentum + (1 - blend) * grad).sign()
        self.weights.data = self.weights.data * (1 - self.lr * self.decay) - self.lr * direction
        self.momentum = memory * self.momentum + (1 - memory) * grad
