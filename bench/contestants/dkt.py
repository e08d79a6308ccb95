"""DKT in PyTorch: the mean of three epochs, after one that warms the process up.

"sorted" is the tuned form: batches of like length, only the wanted output, fused Adam.
"padded" is how pyKT feeds it: shuffled batches padded to 200 steps, an output for every concept.
"""
import json
import sys
import time

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import roc_auc_score
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

hidden, tuned = int(sys.argv[3]), sys.argv[4] == "sorted"
train, test = (pd.read_csv(path) for path in sys.argv[1:3])
concepts = max(train.concept.max(), test.concept.max()) + 1
torch.manual_seed(0)
torch.set_flush_denormal(True)
random = np.random.default_rng(0)


def batches_of(table, longest):
    """Batches of 64 sequences. A code is 2 * concept + score, and -1 is padding."""
    codes = (2 * table.concept + table.score).groupby(table.learner, sort=False)
    pieces = [p for _, c in codes for p in torch.tensor(c.values).split(longest) if len(p) > 1]
    pieces = sorted(pieces, key=len) if tuned else [pieces[i] for i in random.permutation(len(pieces))]
    padded = [pad_sequence(pieces[i : i + 64], padding_value=-1) for i in range(0, len(pieces), 64)]
    return padded if tuned else [nn.functional.pad(b, (0, 0, 0, max(0, 200 - len(b))), value=-1) for b in padded]


class Dkt(nn.Module):
    def __init__(self):
        super().__init__()
        self.answers = nn.Embedding(2 * concepts, hidden)
        self.lstm = nn.LSTM(hidden, hidden)
        self.output = nn.Linear(hidden, concepts)

    def forward(self, batch):
        codes, real = batch.clamp(min=0), batch[1:] >= 0
        states = self.lstm(self.answers(codes[:-1]))[0]
        asked = codes[1:] // 2
        if tuned:
            rows = nn.functional.embedding(asked, self.output.weight)
            biases = nn.functional.embedding(asked, self.output.bias[:, None])
            logits = (states * rows).sum(-1) + biases[..., 0]
        else:
            logits = self.output(states).gather(-1, asked[..., None])[..., 0]
        return logits[real], (codes[1:] % 2)[real].float()


def fit(batches, epochs):
    model = Dkt()
    optimiser = torch.optim.Adam(model.parameters(), lr=0.005, fused=True)
    for _ in range(epochs):
        for i in random.permutation(len(batches)):
            optimiser.zero_grad()
            binary_cross_entropy_with_logits(*model(batches[i])).backward()
            optimiser.step()
    return model


fit(batches_of(test, 200)[:20], 1)
batches = batches_of(train, 200)
began = time.perf_counter()
model = fit(batches, 3)
seconds = (time.perf_counter() - began) / 3
with torch.no_grad():
    logits, labels = map(torch.cat, zip(*(model(batch) for batch in batches_of(test, 10**6))))
print(json.dumps({"seconds": seconds, "quality": roc_auc_score(labels, logits)}))
