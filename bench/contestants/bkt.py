"""pyBKT with forgetting and five restarts, on every core. Given a test file, it also gives the AUC there."""
import json
import sys
import time

import numpy as np
import pandas as pd
from pyBKT.models import Model
from sklearn.metrics import roc_auc_score


def read(path):
    names = {"learner": "user_id", "concept": "skill_name", "score": "correct"}
    table = pd.read_csv(path, dtype={"concept": str}).rename(columns=names)
    return table.assign(order_id=np.arange(len(table)), position=table.groupby("user_id").cumcount())


table = read(sys.argv[1])
model = Model(seed=0, num_fits=5, parallel=True)
began = time.perf_counter()
model.fit(data=table, forgets=True)
seconds = time.perf_counter() - began

predicted = model.predict(data=table)
chances = np.where(predicted.correct == 1, predicted.correct_predictions, 1 - predicted.correct_predictions)
figures = {"seconds": seconds, "quality": np.log(chances).sum()}
if len(sys.argv) > 2:
    scored = model.predict(data=read(sys.argv[2])).query("position > 0")
    figures["auc"] = roc_auc_score(scored.correct, scored.correct_predictions)
print(json.dumps(figures))
