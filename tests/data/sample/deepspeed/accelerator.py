from types import SimpleNamespace


def get_accelerator():
    return SimpleNamespace(device_name=lambda: "cpu")
