"""A small speech encoder: convolutions over a spectrogram, attention over time, and a CTC head."""
import torch
import torch.nn.functional as F
from torch import nn


class Subsample(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.first = nn.Conv2d(1, channels, 3, padding=1)
        self.second = nn.Conv2d(channels, channels, 3, padding=1, groups=channels)
        self.norm = nn.GroupNorm(2, channels)

    def forward(self, mel):
        x = F.silu(self.first(mel.unsqueeze(1)))
        x = self.norm(self.second(x)) + x
        x = F.adaptive_avg_pool2d(x, (x.shape[2] // 3, 4))
        return x.permute(0, 2, 1, 3).flatten(2)


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))

    def forward(self, x):
        batch, frames, width = x.shape
        q, k, v = self.qkv(x).view(batch, frames, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        weights = (q @ k.transpose(-1, -2) * q.shape[-1] ** -0.5).softmax(-1)
        x = x + self.mix((weights @ v).transpose(1, 2).reshape(batch, frames, width))
        return x + 0.5 * self.feed(x)


class Encoder(nn.Module):
    def __init__(self, letters=29, channels=8, depth=2):
        super().__init__()
        self.subsample = Subsample(channels)
        self.blocks = nn.ModuleList(Block(4 * channels, 4) for _ in range(depth))
        self.head = nn.Linear(4 * channels, letters)

    def forward(self, mel):
        x = self.subsample((mel - mel.mean(1, keepdim=True)) / (mel.std(1, keepdim=True) + 1e-5))
        for block in self.blocks:
            x = block(x)
        return self.head(x).log_softmax(-1)


def utterances():
    for frames in (50, 74, 61):
        yield torch.randn(2, frames, 18).abs().log1p()


def greedy(scores):
    best = torch.unique_consecutive(scores.argmax(-1))
    return "".join(chr(96 + letter) for letter in best.tolist() if 0 < letter < 27)


def main():
    torch.manual_seed(1)
    model = torch.compile(Encoder().eval(), dynamic=True)
    with torch.no_grad():
        for mel in utterances():
            print([greedy(row) for row in model(mel)])


if __name__ == "__main__":
    main()
