from .builder import Builder

FOLDERS = {"fused_adam": "adam", "cpu_adam": "adam", "cpu_lion": "lion"}
ALL_OPS = {name: Builder(name, folder) for name, folder in FOLDERS.items()}
