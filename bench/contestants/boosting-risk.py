"""LightGBM on each learner's answers and standing among peers: five models, each stopped early on its own fold."""
import json
import sys

import lightgbm as lgb
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

table = pd.read_csv(sys.argv[1])
train, test = (pd.read_csv(path, index_col="learner").label for path in sys.argv[2:4])
table["grade"] = table.score / table.max_score
peers = table.groupby("item")
table["standing"] = peers.grade.rank(pct=True)
table["lateness"] = table.time - peers.time.transform("median")
table["peers"] = peers.grade.transform("size")
# How much the others who share an item have handed in, which tells of missed work.
table["behind"] = table.groupby("learner").grade.transform("size")
table["behind"] -= table.groupby("item").behind.transform("mean")

columns = ["grade", "standing", "lateness", "time", "peers", "behind"]
features = table.groupby("learner")[columns].agg(["size", "mean", "min", "max", "std", "last"])
features.columns = features.columns.map("_".join)

known, fold = features.reindex(train.index), np.arange(len(train)) % 5
settings = {"objective": "binary", "learning_rate": 0.03, "num_leaves": 8, "feature_fraction": 0.5, "verbose": -1}
risk = 0
for held in range(5):
    fit, check = (lgb.Dataset(known[rows], train[rows]) for rows in (fold != held, fold == held))
    model = lgb.train(settings, fit, 1000, [check], callbacks=[lgb.early_stopping(50, verbose=False)])
    risk += model.predict(features.reindex(test.index))
print(json.dumps({"auc": roc_auc_score(test, risk)}))
