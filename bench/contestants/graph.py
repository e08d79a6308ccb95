"""The learner-graph network in PyTorch, on the visits that graph.mjs leaves in the scratch folder.

It takes the same short cuts: inactive steps are packed away, and within a batch all learners of a
step hear the same four neighbours, who hear each other.
"""

import json
import sys
import time
from pathlib import Path

import torch
import torch.nn.functional as F
from sklearn.metrics import roc_auc_score
from torch import nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence

HIDDEN, HEADS, NEIGHBOURS, BATCH, EPOCHS, PENALTY, GO_ON = 10, 3, 4, 2048, 30, 0.001, 0.85

torch.manual_seed(int(sys.argv[2]))
visits = torch.tensor(json.loads((Path(sys.argv[1]) / "visits.json").read_text()))
visits = visits[visits[:, 0].argsort(stable=True)]
learner, step = visits[:, 0].long(), visits[:, 1].long()
lengths = learner.bincount()
firsts = lengths.cumsum(0) - lengths
labels = visits[firsts, 2]
members = [(step == t).nonzero()[:, 0] for t in range(step.max() + 1)]


def standard(values):
    return ((values - values.mean(0)) / values.std(0).clamp(min=1e-5)).clamp(-5, 5)


def walk(columns):
    reached, context, others = columns, 0, (step.bincount()[step, None] - 1).clamp(min=1)
    for _ in range(2):
        totals = torch.zeros(len(members), columns.shape[1]).index_add(0, step, reached)
        reached = GO_ON * (totals[step] - reached) / others + (1 - GO_ON) * columns
        context = context + reached
    return context


features = standard(torch.cat([visits[:, 3:7].asinh(), visits[:, 7:]], 1))
walks = standard(walk(torch.cat([step.bincount()[step, None] / len(labels), features[:, :3]], 1)))


class Hop(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.project, self.attend = nn.Linear(width, HIDDEN), nn.Linear(HIDDEN, 2)

    def forward(self, own, steps, neighbours):
        heard = self.project(neighbours)
        scores = self.attend(heard)[..., 0].index_select(0, steps) + self.attend(self.project(own))[:, 1:]
        shares = F.leaky_relu(scores, 0.2).t().softmax(0).t()
        return (shares[..., None] * heard.index_select(0, steps)).sum(1)


def scorer(width, outputs):
    return nn.Sequential(nn.Linear(width, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, outputs))


class Network(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.outer, self.inner, self.merge = Hop(width), Hop(HIDDEN), nn.Linear(width + HIDDEN, HIDDEN)
        self.attribute, self.topology = nn.GRU(width + HIDDEN, HIDDEN), nn.GRU(walks.shape[1], HIDDEN)
        self.side, self.time = scorer(HIDDEN, 1), scorer(2 * HIDDEN, HEADS)
        self.output = nn.Linear(HEADS * 2 * HIDDEN, 1)

    def forward(self, batch):
        """The logits of learners who are sorted longest first, and the heads' overlap."""
        count, longest = len(batch), lengths[batch[0]]
        slots = torch.arange(longest * count).view(longest, count)
        slots, sizes, *_ = pack_padded_sequence(slots, lengths[batch])
        rows = firsts[batch][slots % count] + slots // count
        drawn = torch.cat([group[torch.randint(len(group), (NEIGHBOURS,))] for group in members if len(group)])
        place = torch.tensor([len(group) > 0 for group in members]).cumsum(0) - 1
        nodes = torch.cat([rows, drawn])
        x, steps, n = features[nodes], place[step[nodes]], len(rows)

        heard = self.outer(x, steps, x[n:].view(-1, NEIGHBOURS, x.shape[1]))
        g = self.merge(torch.cat([x, heard], 1)).sigmoid()
        e = self.inner(g[:n], steps[:n], g[n:].view(-1, NEIGHBOURS, HIDDEN))
        h = self.attribute(PackedSequence(torch.cat([x[:n], e], 1), sizes))[0].data
        u = self.topology(PackedSequence(walks[rows], sizes))[0].data
        share = (self.side(u) - self.side(h)).sigmoid()
        m = torch.cat([share * u, (1 - share) * h], 1)

        def padded(values, fill):
            whole = torch.full((longest * count, values.shape[1]), fill)
            return whole.index_copy(0, slots, values).view(longest, count, -1)

        alpha = padded(self.time(m), -torch.inf).softmax(0).permute(1, 2, 0)
        pooled = alpha @ padded(m, 0.0).transpose(0, 1)
        overlap = (alpha @ alpha.transpose(1, 2) - torch.eye(HEADS)).square().sum() / count
        return self.output(pooled.flatten(1))[:, 0], overlap


def longest_first(batch):
    return batch[lengths[batch].argsort(descending=True)]


order = torch.randperm(len(labels))
held, kept = longest_first(order[: len(order) // 5]), order[len(order) // 5 :]
network = Network(features.shape[1])
optimiser = torch.optim.Adam(network.parameters(), 0.001, weight_decay=2 * PENALTY, fused=True)
start = time.perf_counter()
for _ in range(EPOCHS):
    for part in kept[torch.randperm(len(kept))].tensor_split(-(-len(kept) // BATCH)):
        batch = longest_first(part)
        logits, overlap = network(batch)
        optimiser.zero_grad()
        (F.binary_cross_entropy_with_logits(logits, labels[batch]) + PENALTY * overlap).backward()
        optimiser.step()
seconds = time.perf_counter() - start

with torch.no_grad():
    quality = roc_auc_score(labels[held], network(held)[0])
print(json.dumps({"seconds": seconds, "quality": quality}))
