"""LightGBM on features of a learner's earlier answers. It stops early on a tenth of the training learners."""
import json
import sys

import lightgbm as lgb
import numpy as np
import pandas as pd
from sklearn.metrics import matthews_corrcoef, roc_auc_score

parts = [pd.read_csv(path, dtype={"concept": str}) for path in sys.argv[1:3]]
table = pd.concat(parts, keys=[False, True], names=["test", "row"]).reset_index()
table["learner"] = table.groupby(["test", "learner"], sort=False).ngroup()
table["concept"] = table.concept.factorize()[0]
table["grade"] = table.score / table.get("max_score", 1)
table["passed"] = (table.grade >= 0.5).astype(float)
table["fold"] = np.where(table.test, -1, table.learner % 10)
table["position"] = table.groupby("learner").cumcount()
table["retry"] = table.groupby(["learner", "item"]).cumcount() > 0
training = ~table.test


def difficulty(keys, prior):
    """The mean grade of the other folds' training learners, drawn towards the prior."""
    counted = pd.DataFrame({"total": table.grade * training, "count": training * 1.0})
    sums = lambda by: counted.groupby([table[key] for key in by]).transform("sum")
    others = sums(keys) - sums([*keys, "fold"])
    return (others.total + 5 * prior) / (others["count"] + 5)


features = {"position": table.position, "concept": table.concept}
features["concept mean"] = difficulty(["concept"], table.grade[training].mean())
features["item mean"] = difficulty(["item"], features["concept mean"])
features["try mean"] = difficulty(["item", "retry"], features["item mean"])
table["surprise"] = table.grade - features["try mean"]

for keys in (["learner"], ["learner", "concept"], ["learner", "item"]):
    group = table.groupby(keys)
    count = group.cumcount()
    features[f"{keys[-1]} count"] = count
    features[f"{keys[-1]} gap"] = table.position - group.position.shift()
    for column in ("grade", "surprise"):
        name = f"{keys[-1]} {column}"
        before = group[column].cumsum() - table[column]
        features[name] = before / (count + 1)
        for lag in (1, 2):
            features[f"{name} lag {lag}"] = group[column].shift(lag)
        for span in (5, 20):
            older = before.groupby(group.ngroup()).shift(span, fill_value=0)
            features[f"{name} last {span}"] = (before - older) / count.clip(1, span)
features = pd.DataFrame(features).astype("float32")
scored = table.test & (table.position > 0)


def predict(target, objective):
    fit, check = (lgb.Dataset(features[rows], target[rows]) for rows in (table.fold > 0, table.fold == 0))
    settings = {"objective": objective, "learning_rate": 0.1, "min_data_in_leaf": 100, "verbose": -1}
    stop = lgb.early_stopping(20, verbose=False)
    return lgb.train(settings, fit, 1000, [check], callbacks=[stop]).predict(features[scored])


chance, passed = predict(table.passed, "binary"), table.passed[scored]
figures = {"auc": roc_auc_score(passed, chance), "mcc": matthews_corrcoef(passed, chance >= 0.5)}
if (table.grade != table.passed).any():
    # Trained for the figure that it is scored by.
    figures["mae"] = np.abs(predict(table.grade, "l1") - table.grade[scored]).mean()
print(json.dumps(figures))
