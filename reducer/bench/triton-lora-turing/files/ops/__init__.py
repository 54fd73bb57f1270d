from .lora import lora_forward, merge_weights

__all__ = ["lora_forward", "merge_weights"]
