import torch
torch.compile(lambda x: torch.nn.functional.adaptive_avg_pool2d(x, len(x)), dynamic=True)(torch.ones(2, 3, 3))
