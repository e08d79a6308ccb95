"""SciPy's fits of the eleven families to the grades strictly between 0 and 100."""
import json
import sys
import time

import pandas as pd
from scipy import stats

names = "norm expon pareto dweibull t genextreme gamma lognorm beta uniform loggamma".split()
families = [getattr(stats, name) for name in names]
grades = pd.read_csv(sys.argv[1]).query("0 < score < 100").score.to_numpy(float)

began = time.perf_counter()
fits = [family.fit(grades) for family in families]
seconds = time.perf_counter() - began
likelihood = sum(family.logpdf(grades, *fit).sum() for family, fit in zip(families, fits))
print(json.dumps({"seconds": seconds, "quality": likelihood}))
