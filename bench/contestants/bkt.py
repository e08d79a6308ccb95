"""pyBKT with forgetting and five restarts, on every core."""
import json
import sys
import time

import numpy as np
import pandas as pd
from pyBKT.models import Model

names = {"learner": "user_id", "concept": "skill_name", "score": "correct"}
table = pd.read_csv(sys.argv[1], dtype={"concept": str}).rename(columns=names)
table["order_id"] = np.arange(len(table))

model = Model(seed=0, num_fits=5, parallel=True)
began = time.perf_counter()
model.fit(data=table, forgets=True)
seconds = time.perf_counter() - began

predicted = model.predict(data=table)
chances = np.where(predicted.correct == 1, predicted.correct_predictions, 1 - predicted.correct_predictions)
print(json.dumps({"seconds": seconds, "quality": np.log(chances).sum()}))
