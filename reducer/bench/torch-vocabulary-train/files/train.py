"""Trains a small tagger on bytes. The padding id is one past the embedding's last row."""
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

ALPHABET = 128
PADDING = ALPHABET


class Sentences(Dataset):
    def __init__(self, lines):
        self.lines = lines

    def __len__(self):
        return len(self.lines)

    def __getitem__(self, index):
        codes = list(self.lines[index].encode())
        return torch.tensor(codes), torch.tensor([int(chr(code) in "aeiou") for code in codes])


def collate(batch):
    codes, tags = zip(*batch)
    pad = nn.utils.rnn.pad_sequence
    return pad(codes, batch_first=True, padding_value=PADDING), pad(tags, batch_first=True, padding_value=-100)


class Tagger(nn.Module):
    def __init__(self, width=16, tags=2):
        super().__init__()
        self.embed = nn.Embedding(ALPHABET, width)
        self.norm = nn.LayerNorm(width)
        self.hidden = nn.Linear(width, 2 * width)
        self.out = nn.Linear(2 * width, tags)

    def forward(self, codes):
        x = self.embed(codes)
        x = F.gelu(self.hidden(self.norm(x)))
        return self.out(x)


def train(model, loader, epochs):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for epoch in range(epochs):
        total = 0.0
        for codes, tags in loader:
            loss = F.cross_entropy(model(codes.cuda()).flatten(0, 1), tags.cuda().flatten())
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss.item()
        print(epoch, total / len(loader))


def main():
    torch.manual_seed(0)
    lines = ["red fox", "old hen", "big cat", "wet dog", "a horse", "an ox"]
    train(Tagger().cuda(), DataLoader(Sentences(lines), batch_size=2, collate_fn=collate), epochs=2)


if __name__ == "__main__":
    main()
