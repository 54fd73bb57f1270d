import torch
torch.nn.Embedding(128, 16).cuda()(torch.tensor([[128] * 14], device="cuda")).cpu()
