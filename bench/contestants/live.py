"""Of 1,024 live learners, 32 at a time each give an answer, and are asked about their next one."""
import json
import random
import time

import torch
from torch import nn

CONCEPTS, HIDDEN = 100, 64
answers, cell = nn.Embedding(2 * CONCEPTS, HIDDEN), nn.LSTMCell(HIDDEN, HIDDEN)
output = nn.Linear(HIDDEN, CONCEPTS)
outputs, cells = torch.zeros(1024, HIDDEN), torch.zeros(1024, HIDDEN)


@torch.inference_mode()
def update(times):
    for i in range(times):
        some = torch.tensor(range(i % 32 * 32, (i % 32 + 1) * 32))
        given = torch.tensor(random.choices(range(2 * CONCEPTS), k=32))
        state, cells[some] = cell(answers(given), (outputs[some], cells[some]))
        outputs[some] = state
        asked = torch.tensor(random.choices(range(CONCEPTS), k=32))
        torch.sigmoid((state * output.weight[asked]).sum(1) + output.bias[asked]).tolist()


def seconds_on(threads):
    torch.set_num_threads(threads)
    update(1000)
    began = time.perf_counter()
    update(5000)
    return time.perf_counter() - began


print(json.dumps({"seconds": min(map(seconds_on, {torch.get_num_threads(), 1}))}))
